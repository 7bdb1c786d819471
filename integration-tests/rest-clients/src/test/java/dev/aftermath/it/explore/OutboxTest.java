package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The operation only queues the work. Another thread does it, on the wall clock. */
@QuarkusTest
class OutboxTest extends Exploring {
    private final ScheduledExecutorService worker = Executors.newSingleThreadScheduledExecutor();

    @AfterEach
    void stopTheWorker() {
        worker.shutdownNow();
    }

    private void queue(Runnable send, boolean retries, long delayMillis) {
        worker.schedule(
                () -> {
                    int status = status(send);
                    if (status != 200 && retries) {
                        queue(send, true, status == 429 ? 1000 : 80);
                    }
                },
                delayMillis,
                TimeUnit.MILLISECONDS);
    }

    private Explorer.Operation outbox(Consumer<String> send, boolean retries) {
        return trial -> {
            queue(() -> send.accept(trial.id()), retries, 10);
            return Claim.PENDING;
        };
    }

    private Explorer quick() {
        return explorer.depth(1).menu("responds-with:503", "loses-reply").settleWithin(Duration.ofSeconds(1));
    }

    @Test
    void aWorkerThatSendsAgainWithNoKey() {
        assertThat(found(quick().explore(outbox(cards::createUnkeyed, true))))
                .containsExactly(
                        "duplicate_effect at rest-client:cards under 'loses-reply on rest-client:cards POST /records #1'");
    }

    @Test
    void aWorkerThatDropsWhatFailed() {
        assertThat(found(quick().menu("responds-with:503").explore(outbox(cards::createOnce, false))))
                .containsExactly(
                        "missing_effect at rest-client:cards under 'responds-with:503 on rest-client:cards POST /records #1'");
    }

    @Test
    void aCorrectWorkerMayWaitOutRateLimitsBeyondTheTimeToSettle() {
        quick().depth(2)
                .menu("responds-with:429", "delivers-late")
                .explore(outbox(cards::createOnce, true))
                .assertSafe();
    }

    @Test
    void workAfterAClaimOfSuccessIsOwedButMakesNoFalseSuccess() {
        Function<Boolean, Explorer.Operation> confirmsLater = retries -> trial -> {
            queue(() -> rooms.createOnce(trial.id()), retries, 100);
            return Claim.SUCCEEDED;
        };

        assertThat(quick().menu("resets").explore(confirmsLater.apply(false)).findings())
                .extracting(Finding::kind)
                .containsExactly("missing_effect");
        quick().explore(confirmsLater.apply(true)).assertSafe();
    }

    @Test
    void workThatBeatsTheClaimOnlyInAColdApplicationMakesNoFalseSuccess() {
        AtomicBoolean cold = new AtomicBoolean(true);
        explorer.depth(1)
                .menu("resets")
                .explore(trial -> {
                    if (cold.getAndSet(false)) {
                        rooms.createOnce(trial.id());
                    } else {
                        queue(() -> rooms.createOnce(trial.id()), true, 30);
                    }
                    return Claim.SUCCEEDED;
                })
                .assertSafe();
    }

    @Test
    void pendingWorkMayBeUndone() {
        quick().menu("responds-with:503")
                .targets(Records.Cards.class)
                .explore(outbox(
                        id -> {
                            rooms.put(id, Records.record(id));
                            if (!works(() -> cards.createOnce(id))) {
                                rooms.cancel(id);
                            }
                        },
                        false))
                .assertSafe();
    }

    @Test
    void aFailureMayBeCleanedUpAfterTheClaim() {
        explorer.depth(1)
                .menu("loses-reply")
                .explore(trial -> {
                    if (works(() -> rooms.put(trial.id(), Records.record(trial.id())))) {
                        return Claim.SUCCEEDED;
                    }
                    queue(() -> rooms.cancel(trial.id()), false, 100);
                    return Claim.FAILED;
                })
                .assertSafe();
    }
}
