package dev.aftermath.corpus.consumer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import dev.aftermath.it.support.Drill;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.reactive.messaging.kafka.KafkaClientService;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.KafkaConsumer;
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

    /** Its client has a time-out, though not one that the clock can skip to. */
    @Test
    void aConsumersCallIsNotSaidToLackATimeOut() {
        Exploration exploration = billing()
                .depth(1)
                .without("resets", "loses-reply", "responds-with", "commits-then-responds-with", "delivers-late")
                .without("fails-with", "repeats", "redelivers", "overlaps", "races", "crashes")
                .explore(post("/shipments/billed/record-key"));

        exploration.assertSafe();
        assertThat(exploration.toString()).contains("hangs").doesNotContain("time-out");
    }

    @Test
    void aConsumerThatIsStillJoiningIsPartOfTheBaseline() throws Exception {
        awaitConsumer("/shipments/retrying");
        try (KafkaConsumer<String, String> silent = OwnConsumer.subscribe("joining")) {
            while (silent.assignment().isEmpty()) {
                silent.poll(Duration.ofMillis(50));
            }
            try (OwnConsumer late = new OwnConsumer("joining", this::storeACopy)) {
                assertFindsTheCopies();
            }
        }
    }

    @Test
    void aLaterStageIsWaitedForAfterEachDelivery() throws Exception {
        awaitConsumer("/shipments/retrying");
        Executor later = CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS);
        try (OwnConsumer slow = new OwnConsumer("delayed", id -> later.execute(() -> storeACopy(id)))) {
            assertFindsTheCopies();
        }
    }

    /** A new consumer starts at the latest offset, which it may look up only after the first record. */
    @Test
    void aLaterStageThatMissesTheFirstRunIsPartOfTheBaseline() throws Exception {
        awaitConsumer("/shipments/retrying");
        Executor later = CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS);
        AtomicBoolean started = new AtomicBoolean();
        try (OwnConsumer late = new OwnConsumer("missing", id -> {
            if (started.getAndSet(true)) {
                later.execute(() -> storeACopy(id));
            }
        })) {
            assertFindsTheCopies();
        }
    }

    @Test
    void aConsumerThatWaitsOnNoTimerIsPartOfTheBaseline() throws Exception {
        awaitConsumer("/shipments/retrying");
        try (OwnConsumer slow = new OwnConsumer("slow", id -> {
            new CompletableFuture<>()
                    .completeOnTimeout(id, 300, TimeUnit.MILLISECONDS)
                    .join();
            storeACopy(id);
        })) {
            assertFindsTheCopies();
        }
    }

    private void storeACopy(String id) {
        database.update("insert into shipments values (?)", id + " " + UUID.randomUUID());
    }

    private void assertFindsTheCopies() {
        Exploration exploration = explorer.menu("repeats").depth(1).explore(post("/shipments/retrying"));
        assertThat(exploration.findings())
                .as("%s", exploration)
                .extracting(Finding::message)
                .singleElement()
                .asString()
                .contains("got 3 records, where the fault-free run writes 2");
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
