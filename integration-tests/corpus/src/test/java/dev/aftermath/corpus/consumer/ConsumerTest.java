package dev.aftermath.corpus.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import dev.aftermath.it.support.Drill;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.inject.Inject;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ConsumerTest extends CorpusTest {
    @Inject
    Database database;

    @Inject
    KafkaClientService kafka;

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

    @Test
    void r6NewKeyForEachDelivery() {
        assertFinds(billing().menu("redelivers"), post("/shipments/billed/fresh-key"), "duplicate_effect");
    }

    @Test
    void k5AcknowledgesBeforeItWorks() {
        assertThat(billing()
                        .menu("crashes")
                        .explore(post("/shipments/billed/acked-first"))
                        .findings())
                .extracting(Finding::kind, Finding::flaky)
                .containsExactly(tuple("missing_effect", false));
    }

    @Test
    void r6AndK5Twin() {
        billing().explore(post("/shipments/billed/record-key")).assertSafe();
    }

    private Explorer billing() {
        Drill.eventually(() -> assertThat(
                        kafka.getConsumer("billing-in").getAssignments().await().indefinitely())
                .isNotEmpty());
        return explorer;
    }

    /** A consumer joins its group some time after the application has started. */
    private void awaitConsumer(String path) throws Exception {
        String id = UUID.randomUUID().toString();
        assertThat(send("POST", path + "/" + id)).isEqualTo(Claim.PENDING);
        Drill.eventually(() -> assertThat(database.query("select id from shipments where id = ?", id))
                .hasSize(1));
    }

    @Override
    protected boolean isAboutRacesOrCrashes() {
        return true;
    }
}
