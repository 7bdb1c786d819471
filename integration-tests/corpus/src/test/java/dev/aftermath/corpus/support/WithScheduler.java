package dev.aftermath.corpus.support;

import io.quarkus.scheduler.Scheduler;
import jakarta.inject.Inject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs the application's scheduled jobs, which would only slow the other tests. */
public abstract class WithScheduler extends CorpusTest {
    @Inject
    Scheduler scheduler;

    @BeforeEach
    protected void resumeJobs() {
        scheduler.resume();
    }

    @AfterEach
    protected void pauseJobs() {
        scheduler.pause();
    }
}
