package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import org.jspecify.annotations.Nullable;

/** Lets the upstream finish its answer and drops that. The client gets a made-up reply, or a close where there is none. */
final class DropReply extends FaultHandler {

    private final ArmedFault fault;
    private final @Nullable Action replacement;
    private boolean struck;

    DropReply(Exchange exchange, ArmedFault fault, @Nullable Action replacement) {
        super(exchange);
        this.fault = fault;
        this.replacement = replacement;
    }

    @Override
    void request(Fragment fragment) {
        if (replacement != null) {
            AnswerInstead.dropCallsBehindAClose(exchange, replacement);
        }
        exchange.toUpstream(fragment);
    }

    @Override
    void reply(Fragment fragment) {
        if (fragment.part() == Fragment.Part.INTERIM) {
            exchange.toClient(fragment);
            return;
        }
        fragment.release();
        if (struck || !(fragment.last() || startsEventStream(fragment) || isStreamedMessage(fragment))) {
            return;
        }
        struck = true;
        fault.strike(exchange.call());
        exchange.passGate();
        if (replacement != null) {
            AnswerInstead.send(exchange, replacement);
        }
        if (replacement == null || !fragment.last()) {
            exchange.connection.closeInTurn();
        }
    }

    /** A stream's first message counts as the answer, since the client may wait for it before the call can end. */
    private boolean isStreamedMessage(Fragment fragment) {
        return fragment.part() == Fragment.Part.CHUNK_END
                && exchange.connection.framer().streamsReplies();
    }

    /** Such a reply may never end, so its head has to count as the answer. */
    private static boolean startsEventStream(Fragment fragment) {
        return fragment.head() != null && fragment.head().headers().hasContentType("text/event-stream");
    }
}
