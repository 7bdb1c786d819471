package dev.aftermath.wire;

import java.util.ArrayList;
import java.util.List;
import org.jboss.logging.Logger;

/** A request that is kept to be sent later. */
final class SavedRequest {

    private static final long MAX_BYTES = 64L << 20;
    private static final Logger LOG = Logger.getLogger(SavedRequest.class);

    private final Exchange exchange;
    private final List<Piece> pieces = new ArrayList<>();
    private long bytes;

    SavedRequest(Exchange exchange) {
        this.exchange = exchange;
        // The list alone, since the connection may outlive the test and must not hold its history.
        List<Piece> unsent = pieces;
        exchange.link.closed().thenRun(() -> discard(unsent));
    }

    /** Takes over the piece. Past the limit it resets the connection instead, so that the fault doesn't strike. */
    void add(Piece piece) {
        pieces.add(piece);
        bytes += piece.size();
        if (bytes > MAX_BYTES) {
            LOG.errorf(
                    "A request to %s is over 64 MiB, which is too large to deliver late or twice.",
                    exchange.call().target());
            exchange.link.reset();
        }
    }

    void send() {
        List<Piece> all = List.copyOf(pieces);
        pieces.clear();
        all.forEach(exchange::toUpstream);
        exchange.link.wake();
    }

    private static void discard(List<Piece> pieces) {
        pieces.forEach(Piece::release);
        pieces.clear();
    }
}
