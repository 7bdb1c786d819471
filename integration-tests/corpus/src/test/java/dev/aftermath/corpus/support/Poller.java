package dev.aftermath.corpus.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.it.support.Drill;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Runs a task again and again on a thread of its own, until it is closed. */
public final class Poller implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Poller.class);

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

    public Poller(Runnable task) {
        this(task, Duration.ofMillis(25));
    }

    public Poller(Runnable task, Duration pause) {
        thread.scheduleWithFixedDelay(() -> runOnce(task), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static void runOnce(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            LOG.debug("The next poll tries again", e);
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        Drill.eventually(() -> assertThat(thread.isTerminated()).isTrue());
    }
}
