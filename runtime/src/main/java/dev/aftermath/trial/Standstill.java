package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Timer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Tells when nothing in a trial can move until a held call goes on. A lock in the JVM, in PostgreSQL or in an embedded
 * database shows at once. Any other wait shows as a silence, and a short one is enough where the same calls met before.
 */
final class Standstill {

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Duration SILENCE = Duration.ofMillis(150);
    private static final Duration KNOWN_SILENCE = Duration.ofMillis(15);
    // A slow server is no standstill. One that has no transactions is unlikely to wait for a lock.
    private static final Duration LONGEST_WORK = Duration.ofSeconds(2);
    // Most calls have been answered by then, and asking about locks is a query.
    private static final Duration BEFORE_ASKING = Duration.ofMillis(3);
    private static final Duration BETWEEN_CALLS = Duration.ofMillis(2);
    // Whoever gets nowhere with this many sleeps or calls is polling for the one that is held.
    private static final int MAX_SLEEPS = 3;
    private static final int MAX_CALLS = 100;

    private final LiveTrial trial;
    private final Application application;
    private final Activity activity;
    private final Set<List<String>> known;
    private final Turns.Stop stop;
    private List<Object> progress = List.of();
    private int callsAtProgress;
    private int sleeps;
    private long entries;
    private long lastEntry;
    private long lastSign;
    private long lastLook;

    /** {@code known} is where the exploration keeps the silences that it has sat out. */
    Standstill(LiveTrial trial, Turns.Stop stop, Set<List<String>> known) {
        this.trial = trial;
        this.stop = stop;
        this.known = known;
        application = trial.environment().application();
        activity = application.activity();
        restart();
    }

    /** Another side's turn begins. */
    void restart() {
        progress = List.of();
        lastEntry = System.nanoTime();
        lastSign = lastEntry;
        lastLook = lastEntry;
    }

    boolean hasCome() {
        long sinceLastLook = System.nanoTime() - lastLook;
        // Reading the trace costs more than a call does, so it is seldom read while calls keep coming.
        Duration sinceLastCall = Duration.between(
                trial.planner().lastProgress(), trial.environment().skipping().now());
        if (sinceLastCall.compareTo(BETWEEN_CALLS) < 0 && sinceLastLook < KNOWN_SILENCE.toNanos()) {
            return false;
        }
        lastLook += sinceLastLook;
        if (isPolling()) {
            return true;
        }
        OpenCalls calls = trial.planner().openCalls();
        List<OpenCalls.Open> open = calls.all();
        if (since(lastEntry).compareTo(LONGEST_WORK) < 0 && !isInADriver(open) && isAtWork(open.size())) {
            // Work puts a silence off and doesn't end it, or an unrelated poller would end each one.
            lastSign = Math.min(lastLook, lastSign + sinceLastLook);
            return false;
        }
        List<OpenCalls.Open> unanswered = unanswered();
        if (unanswered.isEmpty()) {
            return waitsInTheJvm();
        }
        boolean blocked = unanswered.stream().allMatch(call -> isBlocked(call, open));
        if (blocked) {
            unanswered.forEach(call -> calls.noteBlocked(call.call()));
        }
        return blocked;
    }

    /** The calls that neither a fault nor the plan holds. */
    List<OpenCalls.Open> unanswered() {
        OpenCalls calls = trial.planner().openCalls();
        Set<CallRecord> gated = trial.planner().turns().waiting();
        return calls.all().stream()
                .filter(open -> !gated.contains(open.call()) && !calls.isHeld(open.call()))
                .toList();
    }

    private boolean isPolling() {
        Trace trace = trial.trace();
        if (ownEntries() != entries) {
            entries = ownEntries();
            lastEntry = System.nanoTime();
            lastSign = lastEntry;
        }
        List<Object> now = List.of(
                trace.changes().size(),
                trace.attempts().stream()
                        .map(call -> List.of(call.name().run(), call.statement()))
                        .distinct()
                        .count());
        if (!now.equals(progress)) {
            progress = now;
            callsAtProgress = trace.attempts().size();
            sleeps = 0;
        }
        return trace.attempts().size() - callsAtProgress > MAX_CALLS;
    }

    /** Grows as a call of the trial begins or ends, and with each claim. */
    private long ownEntries() {
        Trace trace = trial.trace();
        return trace.attempts().stream()
                        .mapToLong(attempt -> attempt.call().finished() ? 2 : 1)
                        .sum()
                + trace.events(TrialEvent.Claimed.class).size();
    }

    /** A database in this JVM works on its caller's thread, and may spin there while it waits for a lock. */
    private static boolean isInADriver(List<OpenCalls.Open> open) {
        return open.stream()
                .map(OpenCalls.Open::thread)
                .anyMatch(thread -> thread != null && thread.getState() == Thread.State.RUNNABLE);
    }

    /** A thread that reads a socket counts as runnable. Where no call explains that, it is opening a connection. */
    private boolean isAtWork(int openCalls) {
        return activity.isComputing(false)
                || ApplicationTime.timers().stream().anyMatch(Timer::isWaking)
                || activity.threads().stream()
                                .filter(thread -> thread.getState() == Thread.State.RUNNABLE)
                                .count()
                        > openCalls;
    }

    private boolean isBlocked(OpenCalls.Open waiting, List<OpenCalls.Open> open) {
        CallRecord call = waiting.call();
        Duration waited = since(Math.max(waiting.start(), lastSign));
        if (waited.compareTo(BEFORE_ASKING) < 0) {
            return false;
        }
        Thread thread = waiting.thread();
        if (thread != null
                ? thread.getState() == Thread.State.TIMED_WAITING
                : open.stream()
                        .anyMatch(ahead -> ahead.start() < waiting.start()
                                && ahead.connection().equals(waiting.connection()))) {
            return true;
        }
        boolean inTransactions = trial.trace().attempts().stream()
                .anyMatch(other -> other.call().target().equals(call.target())
                        && other.call().head().commit().pending());
        return application
                .hasLockWaiter(call.target())
                .map(told -> told || hasBeenSilent(waited, LONGEST_WORK))
                .orElseGet(() -> hasBeenSilent(waited, inTransactions ? SILENCE : LONGEST_WORK));
    }

    /** A sleep is cut short with the clock unmoved, so that the hold lets no lease and no time-out run out. */
    private boolean waitsInTheJvm() {
        Optional<Timer> delay = delayOfTheRunningSide();
        boolean evident = delay.map(Timer::sleeper).isPresent() || waitsForAThread();
        Duration silence = since(lastSign);
        if (silence.compareTo(delay.isPresent() && !evident ? KNOWN_SILENCE : Duration.ZERO) < 0
                || !(evident || delay.isPresent() || hasBeenSilent(silence, SILENCE))
                || !activity.drainEventLoops()
                || ownEntries() != entries) {
            return false;
        }
        // After a fault it may be the wait that Retry-After asked for.
        boolean hurries = delay.isPresent()
                && trial.trace().attempts().stream()
                        .allMatch(call -> call.retryAfter().isZero())
                && sleeps++ < MAX_SLEEPS;
        if (hurries) {
            delay.get().fire();
            lastSign = System.nanoTime();
        }
        return !hurries;
    }

    private Optional<Timer> delayOfTheRunningSide() {
        RunId first = stop.step().call().run();
        boolean firstsTurn = trial.planner().turns().isFirstsTurn();
        return new PendingTimers(trial.planner(), trial.environment().skipping().now())
                .delays().stream()
                        .filter(timer -> {
                            RunId run = requireNonNull(timer.actor()).run();
                            return run.equals(RunId.BACKGROUND) || run.equals(first) == firstsTurn;
                        })
                        .min(Comparator.comparing(Timer::left));
    }

    /** Whether one actor waits for a monitor or a lock that another one owns. */
    private boolean waitsForAThread() {
        Set<Long> ids =
                activity.threadsOfTheTestToo().stream().map(Thread::getId).collect(toSet());
        return ids.stream()
                .flatMap(id -> Stream.ofNullable(THREADS.getThreadInfo(id)))
                .anyMatch(thread -> ids.contains(thread.getLockOwnerId()));
    }

    /** Whether actors wait for each other's locks in the JVM, with no time-out. */
    boolean isDeadlocked() {
        long[] cycle = since(lastEntry).compareTo(SILENCE) > 0 ? THREADS.findDeadlockedThreads() : null;
        Set<Long> waitingForGood = activity.threadsOfTheTestToo().stream()
                .filter(thread -> thread.getState() != Thread.State.TIMED_WAITING)
                .map(Thread::getId)
                .collect(toSet());
        return cycle != null
                && LongStream.of(cycle).filter(waitingForGood::contains).count() > 1;
    }

    private boolean hasBeenSilent(Duration silence, Duration atFirst) {
        List<Attempt> calls = trial.trace().attempts();
        List<String> meeting = List.of(
                stop.step().toString(), calls.get(calls.size() - 1).name().toString());
        boolean enough = silence.compareTo(known.contains(meeting) ? KNOWN_SILENCE : atFirst) > 0;
        if (enough) {
            known.add(meeting);
        }
        return enough;
    }

    private static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }
}
