package dev.aftermath.fault;

import dev.aftermath.history.CallRecord;
import dev.aftermath.redact.TrialIds;
import java.net.InetSocketAddress;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks calls by what came before them, which no selector can. It is asked once per call, with the whole request. */
@FunctionalInterface
public interface Planner {

    /**
     * How a call came, and where it is going.
     *
     * @param clientPort the port of the client's socket, or 0 where the planner is asked on the client's own thread
     * @param upstream the real server, unresolved, or null for a sandbox
     * @param bytes the end of the request as it is on the wire. They can be read only while the planner is being asked.
     * @param connection equal for the calls of one connection
     */
    record Arrival(int clientPort, @Nullable InetSocketAddress upstream, Supplier<String> bytes, Object connection) {
        public static final Arrival IN_PROCESS = new Arrival(0, null, () -> "");

        public Arrival(int clientPort, @Nullable InetSocketAddress upstream, Supplier<String> bytes) {
            this(clientPort, upstream, bytes, clientPort);
        }

        /** Which trials the call that came names. */
        public TrialIds.Mention mention(CallRecord call, String trialId) {
            return TrialIds.in(call.path() + call.head().headers().lines() + call.body() + bytes.get(), trialId);
        }
    }

    @Nullable
    Decision decide(Injector injector, CallRecord call, Arrival arrival);
}
