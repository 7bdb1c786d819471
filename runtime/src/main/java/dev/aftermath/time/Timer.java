package dev.aftermath.time;

import dev.aftermath.history.Actor;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Something that the application waits for. It is set on a real timer too, so it fires whether or not anybody hurries it. */
public final class Timer {
    public enum Kind {
        /** The application goes on when it fires. */
        DELAY,
        /** It is meant to be cancelled, by the answer that the application waits for. */
        TIME_OUT,
        /** It starts a job again and again. */
        PERIODIC
    }

    /** The class that has set a periodic timer, and what cancels that. */
    record Owner(String className, Runnable stop) {}

    // An executor may drop a task without a word.
    private static final long LONGEST_TO_WAKE = TimeUnit.SECONDS.toNanos(2);

    private final Kind kind;
    private final @Nullable Actor actor;
    private final @Nullable Thread sleeper;
    private final BooleanSupplier pending;
    private final Runnable hurry;
    private final long setAt = ApplicationTime.timerTime();
    private volatile @Nullable Owner owner;
    private volatile long due;
    private volatile long firedAt;
    private volatile boolean fired;

    private Timer(Kind kind, long nanos, @Nullable Thread sleeper, BooleanSupplier pending, Runnable hurry) {
        this.kind = kind;
        this.sleeper = sleeper;
        this.pending = pending;
        this.hurry = hurry;
        actor = kind == Kind.PERIODIC ? null : ApplicationTime.actor();
        dueIn(nanos);
    }

    /**
     * Lists a timer that has been set on a real one.
     *
     * @param pending whether it is neither cancelled nor has handed on to what waits for it
     * @param hurry makes it fire at once, on the thread where it would have
     */
    public static Timer set(Kind kind, long nanos, BooleanSupplier pending, Runnable hurry) {
        return added(new Timer(kind, nanos, null, pending, hurry));
    }

    /** For this thread, which is about to sleep. It is pending until the thread has woken and cancelled it. */
    static Timer sleeping(long nanos, Runnable wake) {
        return added(new Timer(Kind.DELAY, nanos, Thread.currentThread(), () -> true, wake));
    }

    private static Timer added(Timer timer) {
        ApplicationTime.add(timer);
        return timer;
    }

    public Kind kind() {
        return kind;
    }

    /** Who set it. A periodic timer is nobody's, whoever started it. */
    public @Nullable Actor actor() {
        return actor;
    }

    public @Nullable Thread sleeper() {
        return sleeper;
    }

    /** Whether it has been fired, and what waits for it isn't running yet. */
    public boolean isWaking() {
        return fired;
    }

    public Duration age() {
        return Duration.ofNanos(ApplicationTime.timerTime() - setAt);
    }

    /** Negative once it is overdue. */
    public Duration left() {
        return Duration.ofNanos(due - ApplicationTime.timerTime());
    }

    void ownedBy(Owner setter) {
        owner = setter;
    }

    Optional<Owner> owner() {
        return Optional.ofNullable(owner);
    }

    void dueIn(long nanos) {
        // Room for the subtractions, where a wait is meant to last for ever.
        due = ApplicationTime.timerTime() + Math.min(nanos, Long.MAX_VALUE / 2);
    }

    boolean isPending() {
        return pending.getAsBoolean() && !(fired && System.nanoTime() - firedAt > LONGEST_TO_WAKE);
    }

    void cancel() {
        ApplicationTime.remove(this);
    }

    /** Fires it now. What follows is the work of whoever set it, or else a job. */
    public void fire() {
        firedAt = System.nanoTime();
        fired = kind != Kind.PERIODIC;
        Actors actors = ApplicationTime.actors();
        if (actors != null) {
            try {
                actors.handOn(actor == null ? Actor.JOB : actor, hurry);
            } catch (RejectedExecutionException shutDown) {
                cancel();
            }
        }
    }

    /** For the thread that carries on after a timer of this actor, where no executor has told it whose work that is. */
    public static void carryOn(@Nullable Actor actor) {
        Actors actors = ApplicationTime.actors();
        if (actors != null) {
            actors.adopt(actor == null ? Actor.JOB : actor);
        }
    }
}
