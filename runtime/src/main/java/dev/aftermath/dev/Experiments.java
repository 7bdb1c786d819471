package dev.aftermath.dev;

import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.redact.Secrets;
import dev.aftermath.sandbox.Snapshot;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ManagedContext;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs explorations and replays in the background, one at a time. */
@Singleton
class Experiments {

    /**
     * An exploration or a replay as it is shown.
     *
     * @param state {@code running}, {@code passed}, {@code failed}, {@code incomplete} where exploring found nothing but didn't try everything, or {@code error}
     * @param runs how many runs have begun, those that confirm and reduce a finding included
     * @param progress null until the first plan has been tried
     * @param summary all that it found, as text
     * @param notes the same, less what {@code findings} holds
     * @param report the path of its report.html, or empty
     */
    record Experiment(
            int id,
            String subject,
            String state,
            boolean stoppable,
            int runs,
            @Nullable Progress progress,
            String summary,
            String notes,
            List<FindingView> findings,
            String report) {}

    /** {@code total} is how many trials there will be once the plans of this depth are done. */
    record Progress(int trials, int total, int depth, int found) {}

    /** {@code tests} has each finding's test with nothing masked, for the person who typed its request. */
    record Result(
            String state, String summary, String notes, List<FindingView> findings, List<String> tests, String report) {
        Result(String state, String summary, String report) {
            this(state, summary, summary, List.of(), List.of(), report);
        }
    }

    /** What an experiment does. */
    interface Work {
        Result run(Job job);
    }

    private static final Result RUNNING = new Result("running", "", "");
    private static final DateTimeFormatter FOLDER_NAME = DateTimeFormatter.ofPattern("'dev'-yyyyMMdd-HHmmss-SSS");
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

    private final DevFaultService faultService;
    private final Admission admission;
    private final Sandboxes sandboxes;
    private final List<Job> jobs = new CopyOnWriteArrayList<>();

    Experiments(DevFaultService faultService, Admission admission, Sandboxes sandboxes) {
        this.admission = admission;
        this.sandboxes = sandboxes;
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
        Job job = new Job(jobs.size() + 1, subject, stoppable, running -> alone(running, work));
        job.thread.start();
        jobs.add(job);
        return job.view();
    }

    /** Keeps other people's writes out of the work, and their records safe from it. */
    private Result alone(Job job, Work work) {
        Snapshot records = () -> {};
        try {
            admission.close();
            records = sandboxes.snapshot();
            return work.run(job);
        } finally {
            records.restore();
            admission.open();
        }
    }

    private Optional<Job> running() {
        return jobs.stream().filter(job -> job.result.equals(RUNNING)).findAny();
    }

    boolean isExploring() {
        return running().filter(job -> job.stoppable).isPresent();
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

    String test(int id, int finding) {
        return jobs.get(id - 1).result.tests().get(finding);
    }

    /** Before the beans go, so that no trial is left to call the application that a live reload starts. */
    void shutDown(@Observes ShutdownEvent event) {
        running().ifPresent(Job::stop);
    }

    /** One experiment, on a thread of its own. */
    static final class Job {

        private final int id;
        private final String subject;
        private final boolean stoppable;
        private final Thread thread;
        private final AtomicInteger runs = new AtomicInteger();
        // By the time, since the ids start afresh after a live reload.
        private final Path folder = Path.of(
                        "target", "aftermath", FOLDER_NAME.format(LocalDateTime.now(ZoneId.systemDefault())))
                .toAbsolutePath();
        private volatile @Nullable Progress progress;
        private volatile Result result = RUNNING;

        Job(int id, String subject, boolean stoppable, Work work) {
            this.id = id;
            this.subject = subject;
            this.stoppable = stoppable;
            thread = new Thread(() -> result = run(work), "aftermath-experiment");
        }

        String subject() {
            return subject;
        }

        /** Where its report goes. */
        Path folder() {
            return folder;
        }

        void beginRun() {
            runs.incrementAndGet();
        }

        void progress(Progress now) {
            progress = now;
        }

        private Result run(Work work) {
            ManagedContext request = Arc.container().requestContext();
            request.activate();
            try {
                return work.run(this);
            } catch (CancellationException stopped) {
                return new Result("incomplete", "It was stopped before any fault was tried.", "");
            } catch (RuntimeException | Error e) {
                // An experiment that stayed "running" would refuse every later fault.
                return new Result("error", Secrets.url(String.valueOf(e.getMessage())), "");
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
                    progress,
                    now.summary(),
                    now.notes(),
                    now.findings(),
                    now.report());
        }
    }
}
