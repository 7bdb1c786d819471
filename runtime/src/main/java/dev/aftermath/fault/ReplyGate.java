package dev.aftermath.fault;

import dev.aftermath.history.CallRecord;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Holds a call's outcome back from the client, once the upstream or a fault has decided it. A scenario's barriers fire here. */
public interface ReplyGate {

    /** Must not block. The reply, or the close that stands for it, goes out when the result completes. */
    CompletionStage<?> before(CallRecord call, @Nullable Decision decision);
}
