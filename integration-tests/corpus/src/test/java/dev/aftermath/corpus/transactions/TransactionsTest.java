package dev.aftermath.corpus.transactions;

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
    void s7Twin() {
        explorer.allowing("invoice_notes").explore(post("/invoices/savepoint")).assertSafe();
    }
}
