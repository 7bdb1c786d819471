package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Gist;
import org.jspecify.annotations.Nullable;

/**
 * A call in a trial.
 *
 * @param sent the sequence number at which it began
 * @param write whether it may have an effect
 * @param fault the label of the fault that struck it
 * @param previous the failed call that it repeats
 * @param tries 1, or for a retry one more than its previous
 */
public record Attempt(
        CallName name,
        CallRecord call,
        long sent,
        boolean write,
        @Nullable String fault,
        @Nullable CallRecord previous,
        int tries) {

    /** What a retry has in common with the call that it repeats. */
    record Request(int run, String target, Gist gist) {
        static Request of(CallRecord call, int run) {
            return new Request(run, call.target(), Gist.of(call));
        }
    }

    /** Whether it ended in a way that invites a retry. An upstream's 404 is an answer, so asking again is polling. */
    boolean failed() {
        int status = call.status();
        boolean refused = status >= 400 && (fault != null || status >= 500 || Claim.ofStatus(status) == Claim.UNKNOWN);
        return call.finished() && (status == 0 || refused);
    }
}
