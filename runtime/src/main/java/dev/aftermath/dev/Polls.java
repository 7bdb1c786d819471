package dev.aftermath.dev;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Sets the card's pace. On a timer of its own it would poll during a live reload, which Quarkus logs as an error. */
@Singleton
class Polls {

    private final CountDownLatch shutDown = new CountDownLatch(1);

    /** Waits a second, and tells whether the application is still there to be asked. */
    boolean awaitNext() throws InterruptedException {
        return !shutDown.await(1, TimeUnit.SECONDS);
    }

    void end(@Observes ShutdownEvent event) {
        shutDown.countDown();
    }
}
