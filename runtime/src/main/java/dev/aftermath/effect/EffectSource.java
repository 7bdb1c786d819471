package dev.aftermath.effect;

import dev.aftermath.history.CallRecord;
import dev.aftermath.redact.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Reads one store on a connection of its own, before and after each call that may commit. It needs no setting of the
 * server, and leaves nothing there. One thread calls it, and may be kept waiting.
 */
public interface EffectSource extends AutoCloseable {

    /** The most records that one call may change. */
    int MAX_RECORDS = 10_000;

    /** Notes how the records in the call's {@link Commit#scope} stand, unless they are being watched already. */
    void watch(CallRecord call) throws Exception;

    /**
     * Appends to the call's history what has changed in all that is watched.
     *
     * @param last whether no other call is under way, so that the watch ends. Otherwise it goes on from here.
     */
    void read(CallRecord call, boolean last) throws Exception;

    /** Whether a call of anybody's waits for a lock. Nothing where the store can't tell. */
    default Optional<Boolean> hasLockWaiter() throws Exception {
        return Optional.empty();
    }

    /** Takes this much off the time to live of these records. */
    default void age(List<RecordChange> records, Duration time) throws Exception {}

    @Override
    void close();

    static Unseen unreadable(CallRecord call, Throwable failure) {
        return Unseen.by(
                call,
                call.target(),
                "its records can't be read (" + Secrets.url(String.valueOf(failure.getMessage())) + ")");
    }

    static Unseen tooMany(CallRecord call, String resource) {
        return Unseen.by(
                call, resource, "one call changes or selects more than " + MAX_RECORDS + " records of " + resource);
    }
}
