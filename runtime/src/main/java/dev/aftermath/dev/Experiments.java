package dev.aftermath.dev;

import dev.aftermath.redact.Secrets;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ManagedContext;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs explorations and replays in the background, one at a time. */
@Singleton
class Experiments {

    /**
     * An exploration or a replay as it is shown.
     *
     * @param state {@code running}, {@code passed}, {@code failed}, {@code incomplete} where exploring found nothing but didn't try everything, or {@code error}
     * @param runs how many runs have begun, those that confirm and reduce a finding included
     * @param report the path of its report.html, or empty
     */
    record Experiment(
            int id,
            String subject,
            String state,
            boolean stoppable,
            int runs,
            String summary,
            List<FindingView> findings,
            String report) {}

    record FindingView(String kind, String target, String plan) {}

    record Result(String state, String summary, List<FindingView> findings, String report) {
        Result(String state, String summary) {
            this(state, summary, List.of(), "");
        }
    }

    /** What an experiment does. It calls {@code beginsRun} before each run. */
    interface Work {
        Result run(int id, Runnable beginsRun);
    }

    private static final Result RUNNING = new Result("running", "");
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

    private final DevFaultService faultService;
    private final List<Job> jobs = new CopyOnWriteArrayList<>();

    Experiments(DevFaultService faultService) {
        this.faultService = faultService;
    }

    /** Oldest first. */
    List<Experiment> all() {
        return jobs.stream().map(Job::view).toList();
    }

    /** Work that is {@code stoppable} ends when its thread is interrupted. */
    synchronized Experiment start(String subject, boolean stoppable, Work work) {
        refuseWhileRunning();
        if (!faultService.open().isEmpty()) {
            throw new IllegalStateException("A fault is open, and would spoil the result. End every fault first.");
        }
        Job job = new Job(jobs.size() + 1, subject, stoppable, work);
        job.thread.start();
        jobs.add(job);
        return job.view();
    }

    private Optional<Job> running() {
        return jobs.stream().filter(job -> job.result.equals(RUNNING)).findAny();
    }

    void refuseWhileRunning() {
        running().ifPresent(job -> {
            throw new IllegalStateException("'" + job.subject + "' is still running. "
                    + (job.stoppable ? "Stop it, or wait" : "Wait") + " until it has ended.");
        });
    }

    Experiment stopExploration() {
        Job exploration = running()
                .filter(job -> job.stoppable)
                .orElseThrow(() -> new IllegalStateException("No exploration is running."));
        exploration.stop();
        return exploration.view();
    }

    String reportPage(int id) throws IOException {
        return Files.readString(Path.of(jobs.get(id - 1).result.report()));
    }

    /** Before the beans go, so that no trial is left to call the application that a live reload starts. */
    void shutDown(@Observes ShutdownEvent event) {
        running().ifPresent(Job::stop);
    }

    private static final class Job {

        private final int id;
        private final String subject;
        private final boolean stoppable;
        private final Thread thread;
        private final AtomicInteger runs = new AtomicInteger();
        private volatile Result result = RUNNING;

        Job(int id, String subject, boolean stoppable, Work work) {
            this.id = id;
            this.subject = subject;
            this.stoppable = stoppable;
            thread = new Thread(() -> result = run(work), "aftermath-experiment");
        }

        private Result run(Work work) {
            ManagedContext request = Arc.container().requestContext();
            request.activate();
            try {
                return work.run(id, runs::incrementAndGet);
            } catch (CancellationException stopped) {
                return new Result("incomplete", "It was stopped before any fault was tried.");
            } catch (RuntimeException | Error e) {
                // An experiment that stayed "running" would refuse every later fault.
                return new Result("error", Secrets.url(String.valueOf(e.getMessage())));
            } finally {
                request.terminate();
            }
        }

        void stop() {
            thread.interrupt();
            try {
                thread.join(TIME_TO_STOP.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        Experiment view() {
            Result now = result;
            return new Experiment(
                    id,
                    subject,
                    now.state(),
                    stoppable && now.equals(RUNNING),
                    runs.get(),
                    now.summary(),
                    now.findings(),
                    now.report());
        }
    }
}
