package dev.aftermath.check;

import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import org.jspecify.annotations.Nullable;

/**
 * A change at its place in a history.
 *
 * @param cause the call that committed it, unless it passed no proxy
 * @param sent the sequence number at which that call began
 * @param awaited whether that call was the caller's, and had both landed and ended when its run made its claim
 */
public record Change(
        long seq, RecordChange effect, @Nullable CallRecord cause, long sent, boolean awaited) {

    /** How a test names it: by its request where it is another party's, and otherwise by its resource. */
    String place() {
        return cause != null && is(Origin.Trait.REMOTE) ? cause.operation() : effect.resource();
    }

    boolean is(Origin.Trait trait) {
        return effect.origin().is(trait);
    }

    /** Whether the client heard that it was made. */
    boolean confirmed() {
        return cause == null || cause.clientReply().accepts();
    }
}
