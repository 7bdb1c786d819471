package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import org.jspecify.annotations.Nullable;

/** Lets the upstream finish its answer and drops that. The client gets a made-up reply, or a close where there is none. */
final class DropReply extends Treatment {

    private final ArmedFault fault;
    private final @Nullable Action replacement;
    private boolean struck;

    DropReply(Exchange exchange, ArmedFault fault, @Nullable Action replacement) {
        super(exchange);
        this.fault = fault;
        this.replacement = replacement;
    }

    @Override
    void reply(Piece piece) {
        if (piece.part() == Piece.Part.INTERIM) {
            exchange.toClient(piece);
            return;
        }
        piece.release();
        if (struck || !(piece.last() || startsEventStream(piece) || isStreamedMessage(piece))) {
            return;
        }
        struck = true;
        fault.strike(exchange.call());
        exchange.passGate();
        if (replacement != null) {
            AnswerInstead.send(exchange, replacement);
        }
        if (replacement == null || !piece.last()) {
            exchange.link.closeInTurn();
        }
    }

    /** A stream's first message counts as the answer, since the client may wait for it before the call can end. */
    private boolean isStreamedMessage(Piece piece) {
        return piece.part() == Piece.Part.CHUNK_END && exchange.link.framer().streamsReplies();
    }

    /** Such a reply may never end, so its head has to count as the answer. */
    private static boolean startsEventStream(Piece piece) {
        return piece.head() != null && piece.head().headers().hasContentType("text/event-stream");
    }
}
