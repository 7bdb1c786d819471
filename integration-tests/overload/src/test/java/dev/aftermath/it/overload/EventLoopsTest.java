package dev.aftermath.it.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

@QuarkusTest
class EventLoopsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Inject
    Faults faults;

    @Inject
    Guarded guarded;

    @Inject
    Vertx vertx;

    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @AfterEach
    void release() {
        released.complete(null);
    }

    private void waitOnTheLoop() {
        released.join();
    }

    private void spinOnTheLoop() {
        while (!released.isDone()) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aBlockedLoopFailsTheTestWithTheStackOfTheCall(TestInfo test) {
        ActiveFault watch = faults.eventLoops().watched();
        vertx.runOnContext(nothing -> waitOnTheLoop());
        watch.awaitStrike(PATIENCE);
        assertThat(guarded.endOf(test))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("The event loop vert.x-eventloop-thread-")
                .hasMessageContainingAll(
                        " was blocked for over 200 ms by the call below. Move it to a worker thread, as @Blocking does, or use a reactive client.\n\tat ",
                        "EventLoopsTest.waitOnTheLoop(");
    }

    @Test
    void aLongComputationBlocksTooAndFailsOnlyOnce() {
        ActiveFault watch = faults.eventLoops().watched(Duration.ofMillis(50));
        vertx.runOnContext(nothing -> spinOnTheLoop());
        watch.awaitStrike(PATIENCE);
        assertThatThrownBy(watch::close).hasMessageContaining("EventLoopsTest.spinOnTheLoop(");
        assertThat(watch.strikes()).isEqualTo(1);
    }

    @Test
    void blockingOnAWorkerPasses() {
        ActiveFault watch = faults.eventLoops().watched();
        vertx.executeBlocking(released::join);
        assertThatThrownBy(() -> watch.awaitStrike(Duration.ofMillis(600)))
                .hasMessage("Waited 600 ms for a strike. No event loop was blocked for over 200 ms.");
    }

    @Test
    void aLimitThatSamplesCantTellIsRefused() {
        assertThatThrownBy(() -> faults.eventLoops().watched(Duration.ofMillis(1)))
                .hasMessage("The limit in milliseconds must be at least 20, but is 1.");
    }
}
