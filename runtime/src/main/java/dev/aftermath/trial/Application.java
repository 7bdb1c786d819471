package dev.aftermath.trial;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Recorder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The running application, as trials need it. */
public interface Application {

    Recorder recorder();

    CallSemantics semantics(String target);

    /**
     * Shows a planner every call, follows actors and reads the stores, until the result is run. Meanwhile it refuses each
     * write to a real system.
     */
    Runnable observe(Planner planner, Predicate<CallRecord> readOnly);

    /** Why a write was refused, once one has been. */
    Optional<String> refusal();

    /** Follows this trial's actors from now on, or none for null. */
    void follow(@Nullable String trialId);

    /** Wraps the test's code so that it runs for this actor, and in the context of the thread that is exploring. */
    Watchdog.Task asActor(@Nullable Actor actor, Watchdog.Task task);

    /** The actor that last wrote to the socket with this local port. For 0, that of the present thread. */
    @Nullable
    Actor actorAt(int clientPort);

    /** Whether a task that the trial's actors handed to an executor is still running, or is due within this time. */
    boolean hasWorkLeft(Duration within);

    /** Why the step's target can't take its fault. */
    Optional<String> whyImpossible(Plan.Inject step);

    List<Entry> withInferredEffects(List<Entry> history);

    /** Waits until the proxies have noted all that their clients have heard, and the stores have been read. */
    void catchUp();

    /** Takes this much off the time to live of these records. */
    void age(List<RecordChange> records, Duration time);

    /** Whether it can tell whose call each call is while several run, as a race needs. */
    default boolean followsActors() {
        return true;
    }

    /** Whether a call waits for a lock at this target. Nothing where its store can't tell. */
    default Optional<Boolean> hasLockWaiter(String target) {
        return Optional.empty();
    }

    default Consumers consumers() {
        return new Consumers() {};
    }

    /** Ends the application's life. Nothing that it does from now on reaches a store. A call of its may be held meanwhile. */
    void kill();

    /** Comes after {@link #kill}, once no call is held any more. Hurries whatever of the old life is still running to its end. */
    default void unwind() {}

    /** Starts a new life at the same address, and returns when it is ready for requests. */
    void restart();

    /** Is there while calls are observed. */
    Activity activity();

    /** What an exploration's result must say about how the application runs. */
    default List<String> remarks() {
        return List.of();
    }

    void emptySandboxes();

    void resetBreakers();

    void flushPools();
}
