package dev.aftermath.dev;

import dev.aftermath.history.Recorder;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.redact.TrialIds;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;

/**
 * Keeps other people's writes out of an experiment. They would share its sandboxes, its faults and its clock, so each waits
 * until the experiment has ended.
 */
@Singleton
class Admission {

    /** A request to this application. {@code head} is its URI and its headers. */
    record Request(String method, String path, String head, int clientPort) {}

    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");
    // The work that a write has handed to a job may take this long.
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(2);

    private final Recorder recorder;
    private final List<Runnable> waiting = new ArrayList<>();
    private IntPredicate experimentsPorts = port -> false;
    private Instant lastWrite = Instant.EPOCH;
    private boolean closed;

    @Inject
    Admission(Targets targets) {
        this(targets.recorder());
    }

    Admission(Recorder recorder) {
        this.recorder = recorder;
    }

    /** Runs {@code proceed} now, or when the experiment has ended. */
    void admit(Request request, Runnable proceed) {
        if (READS.contains(request.method()) || !holds(request, proceed)) {
            proceed.run();
        }
    }

    private synchronized boolean holds(Request request, Runnable proceed) {
        if (!closed) {
            lastWrite = Instant.now();
            return false;
        }
        return !isTheExperiments(request) && waiting.add(proceed);
    }

    /** A trial's work may come back to the application: directly, as a dependency's callback, or through a proxy. */
    private boolean isTheExperiments(Request request) {
        return TrialIds.SHAPE.matcher(request.head()).find()
                || experimentsPorts.test(request.clientPort())
                || recorder.history().calls().stream()
                        .anyMatch(call -> !call.finished()
                                && call.head().method().equals(request.method())
                                && call.head().bare().equals(request.path()));
    }

    /** Holds writes back from now on, and returns when the latest one has had its time. */
    void close() {
        Duration left;
        synchronized (this) {
            closed = true;
            left = TIME_TO_FINISH.minus(Duration.between(lastWrite, Instant.now()));
        }
        try {
            Thread.sleep(left.isNegative() ? 0 : left.toMillis());
        } catch (InterruptedException stopped) {
            throw new CancellationException();
        }
    }

    /** Lets in what comes from these ports, until the experiment ends. */
    synchronized void letIn(IntPredicate clientPorts) {
        experimentsPorts = clientPorts;
    }

    synchronized void open() {
        closed = false;
        experimentsPorts = port -> false;
        lastWrite = waiting.isEmpty() ? lastWrite : Instant.now();
        waiting.forEach(Runnable::run);
        waiting.clear();
    }

    synchronized int waiting() {
        return waiting.size();
    }
}
