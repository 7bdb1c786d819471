package dev.aftermath.corpus.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import dev.aftermath.it.support.Drill;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ConsumerTest extends CorpusTest {
    @Inject
    Database database;

    /** It leaves its consumer dead, so no other test uses that channel. */
    @Test
    void s14FailedStatementStopsTheConsumer() throws Exception {
        awaitConsumer("/shipments/fragile");
        assertFinds(post("/shipments/fragile"), "no_recovery");
    }

    @Test
    void s14Twin() throws Exception {
        awaitConsumer("/shipments/retrying");
        assertSafe(post("/shipments/retrying"));
    }

    /** A consumer joins its group some time after the application has started. */
    private void awaitConsumer(String path) throws Exception {
        String id = UUID.randomUUID().toString();
        assertThat(send("POST", path + "/" + id)).isEqualTo(Claim.PENDING);
        Drill.eventually(() -> assertThat(database.query("select id from shipments where id = ?", id))
                .hasSize(1));
    }
}
