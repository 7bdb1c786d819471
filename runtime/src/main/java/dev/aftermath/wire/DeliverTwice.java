package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;
import java.util.concurrent.CompletableFuture;

/** Sends the request again once it has been answered. The client's reply ends when the second has been answered too. */
final class DeliverTwice extends Treatment {

    private final ArmedFault fault;
    private final SavedRequest saved;
    private final CompletableFuture<Void> answeredTwice = new CompletableFuture<>();
    private boolean repeated;

    DeliverTwice(Exchange exchange, ArmedFault fault) {
        super(exchange);
        this.fault = fault;
        saved = new SavedRequest(exchange);
    }

    @Override
    void request(Piece piece) {
        saved.add(piece.with(exchange.link.framer().copy(piece.message())));
        exchange.toUpstream(piece);
    }

    @Override
    void reply(Piece piece) {
        if (repeated) {
            piece.release();
            if (piece.last()) {
                answeredTwice.complete(null);
            }
            return;
        }
        if (piece.last() && exchange.requested()) {
            repeated = true;
            exchange.link.redial();
            // The connection may outlive the test, so it must not hold this treatment, and through it the history.
            CompletableFuture<Void> answered = answeredTwice;
            exchange.link.upstreamGone().thenRun(() -> answered.complete(null));
            saved.send();
            exchange.link.up.then(() -> fault.strike(exchange.call()));
            exchange.link.down.waitFor(answeredTwice);
        }
        exchange.toClient(piece);
    }
}
