package dev.aftermath.corpus.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TransactionsTest extends CorpusTest {
    @Test
    void s7ErrorIsSwallowedInATransaction() {
        assertFinds(post("/invoices/swallowing"), "false_success");
    }

    @Test
    void s7IsFoundThoughTheOptionalTableMayDiffer() {
        assertFinds(explorer.allowing("invoice_notes"), post("/invoices/swallowing"), "false_success");
    }

    @Test
    void aCommitAfterAFailureIsNamedAsTheCause() {
        assertThat(explorer.menu("resets")
                        .depth(1)
                        .explore(post("/invoices/committing"))
                        .toString())
                .contains("false_failure", "Next: A transaction was open when the call failed");
    }

    @Test
    void s7Twin() {
        explorer.allowing("invoice_notes").explore(post("/invoices/savepoint")).assertSafe();
    }
}
