package dev.aftermath.trial;

import dev.aftermath.fault.Planner;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.TrialIds;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Tells which calls with no actor carry on a trial's work. An outbox relay or a consumer picks that work up from a store,
 * where no actor can follow it.
 *
 * <p>Such a call is the trial's if it holds the trial's id, or is a write that is known to follow the operation and to stay
 * away without it, or is in one transaction with either. So an idle poller, a probe or another user never is.
 */
final class BackgroundWork {

    private final String trialId;
    private final Set<String> followUps;
    private final Map<Object, Boolean> transactions = new HashMap<>();

    private final Set<String> chores;
    private boolean recovers;

    /** {@code chores} are the writes that come whether or not the operation runs. */
    BackgroundWork(String trialId, Set<String> followUps, Set<String> chores) {
        this.chores = chores;
        this.trialId = trialId;
        this.followUps = followUps;
    }

    /** After a restart, any other write may finish or undo what the trial had begun. */
    void includeRecovery() {
        recovers = true;
    }

    /** Notes in the history each write that might be a follow-up, and isn't known as one. */
    boolean includes(CallRecord call, String statement, boolean write, boolean byJob, Planner.Arrival arrival) {
        TrialIds.Mention mention = arrival.mention(call, trialId);
        Boolean inOwnTransaction = transactions.remove(arrival.connection());
        boolean pending = call.head().commit().pending();
        boolean anonymousWrite = write && mention == TrialIds.Mention.NONE && (pending || inOwnTransaction == null);
        boolean own = mention == TrialIds.Mention.THIS_TRIAL
                || Boolean.TRUE.equals(inOwnTransaction)
                || (anonymousWrite && (followUps.contains(statement) || (recovers && !chores.contains(statement))));
        if (anonymousWrite && !own) {
            call.history().append(new TrialEvent.Unclaimed(call, statement, byJob));
        }
        if (pending) {
            transactions.put(arrival.connection(), own);
        }
        return own;
    }
}
