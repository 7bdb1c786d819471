package dev.aftermath.quarkus.packaged;

import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.redact.TrialIds;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whose call is whose, where no actor can be followed through the application. A call that is made while a run of the
 * operation is under way is that run's. Three rules keep a call's name from depending on which side of the claim it falls:
 *
 * <ul>
 *   <li>A call that names the trial is its last run's, also after the claim.
 *   <li>A statement that has come between runs without naming a trial is a poller's, also during a run.
 *   <li>The rest of a transaction goes with its start.
 * </ul>
 */
final class CallOwners {
    private final Set<String> polled = new HashSet<>();
    private final Map<Object, Optional<Actor>> transactions = new HashMap<>();
    private @Nullable String trialId;
    private @Nullable Actor lastRun;
    private boolean underWay;
    private boolean testIsAsking;

    synchronized void follow(@Nullable String trial) {
        trialId = trial;
        lastRun = null;
        underWay = false;
        testIsAsking = false;
        transactions.clear();
    }

    /** A run begins, or for null some code of the test's whose calls are nobody's. */
    synchronized void begin(@Nullable Actor run) {
        underWay = run != null;
        testIsAsking = run == null;
        lastRun = run != null ? run : lastRun;
    }

    synchronized void end() {
        underWay = false;
        testIsAsking = false;
    }

    /** {@code statement} is the call's target and its name. */
    synchronized @Nullable Actor of(CallRecord call, String statement, Planner.Arrival arrival) {
        if (trialId == null || lastRun == null || testIsAsking) {
            return null;
        }
        Optional<Actor> opener = transactions.remove(arrival.connection());
        TrialIds.Mention mention = arrival.mention(call, trialId);
        Actor owner;
        if (opener != null && (opener.isPresent() || mention != TrialIds.Mention.THIS_TRIAL)) {
            owner = opener.orElse(null);
        } else if (mention != TrialIds.Mention.NONE) {
            owner = mention == TrialIds.Mention.THIS_TRIAL ? lastRun : null;
        } else {
            if (!underWay) {
                polled.add(statement);
            }
            owner = polled.contains(statement) ? null : lastRun;
        }
        if (call.head().commit().pending()) {
            transactions.put(arrival.connection(), Optional.ofNullable(owner));
        }
        return owner;
    }
}
