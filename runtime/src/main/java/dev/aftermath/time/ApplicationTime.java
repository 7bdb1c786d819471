package dev.aftermath.time;

import dev.aftermath.history.Actor;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How far the application's clocks are ahead of the real ones, and its timers. The application can reach only a static. */
public final class ApplicationTime {
    private static final int LEAST_TO_SWEEP = 64;

    private static final Set<Timer> TIMERS = ConcurrentHashMap.newKeySet();
    private static final AtomicLong SKIPPED = new AtomicLong();
    private static final AtomicLong RESTED = new AtomicLong();
    private static volatile long skippedEarlier;
    private static volatile Duration ahead = Duration.ZERO;
    private static volatile @Nullable Actors actors;
    private static volatile int sweepAt = LEAST_TO_SWEEP;

    private ApplicationTime() {}

    /** The application's clock for durations. */
    static long nanoTime() {
        return timerTime() - skippedEarlier;
    }

    /** The clock of timers. It keeps what all explorations have skipped, and so never runs backwards. */
    static long timerTime() {
        return System.nanoTime() + SKIPPED.get();
    }

    /** The clock of rate limits and breakers, for which much time passes between two trials. */
    public static long stopwatchTime() {
        return timerTime() + RESTED.get();
    }

    /** How far the date and the time of day are ahead. */
    public static Duration ahead() {
        return ahead;
    }

    public static void setAhead(Duration time) {
        ahead = time;
    }

    /** Moves the clock of timers and durations. */
    public static void skip(Duration time) {
        SKIPPED.addAndGet(time.toNanos());
    }

    public static void rest(Duration time) {
        RESTED.addAndGet(time.toNanos());
    }

    /** Has timers carry these actors, or for null ends that and sets the clocks right. */
    public static void follow(@Nullable Actors ofAnExploration) {
        actors = ofAnExploration;
        skippedEarlier = SKIPPED.get();
        ahead = Duration.ZERO;
    }

    static @Nullable Actors actors() {
        return actors;
    }

    /** The actor of this thread, in an exploration. */
    public static @Nullable Actor actor() {
        Actors followed = actors;
        return followed == null ? null : followed.current();
    }

    static void add(Timer timer) {
        TIMERS.add(timer);
        if (TIMERS.size() > sweepAt) {
            TIMERS.removeIf(each -> !each.isPending());
            sweepAt = Math.max(LEAST_TO_SWEEP, 2 * TIMERS.size());
        }
    }

    static boolean remove(Timer timer) {
        return TIMERS.remove(timer);
    }

    /** Those that are still to fire, in no order. */
    public static List<Timer> timers() {
        TIMERS.removeIf(timer -> !timer.isPending());
        return List.copyOf(TIMERS);
    }

    /** Cancels the periodic tasks that these classes have set. */
    public static void stopPeriodicTasksOf(Predicate<String> classNames) {
        timers().stream()
                .flatMap(timer -> timer.owner().stream())
                .filter(owner -> classNames.test(owner.className()))
                .forEach(owner -> owner.stop().run());
    }

    /** For when the application stops. */
    public static void forgetTimers() {
        TIMERS.clear();
    }
}
