package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;
import java.util.concurrent.CompletableFuture;

/**
 * Sends the request again once it has been answered. The client's reply ends when the second has been answered too.
 * Calls that are pipelined behind it wait, so that the copy follows the original directly.
 */
final class DeliverTwice extends FaultHandler {

    private final ArmedFault fault;
    private final SavedRequest saved;
    private final CompletableFuture<Void> answeredTwice = new CompletableFuture<>();
    private boolean answered;
    private boolean repeated;

    DeliverTwice(Exchange exchange, ArmedFault fault) {
        super(exchange);
        this.fault = fault;
        saved = new SavedRequest(exchange);
    }

    @Override
    void request(Fragment fragment) {
        saved.add(fragment.with(exchange.connection.framer().copy(fragment.message())));
        exchange.toUpstream(fragment);
        if (fragment.last() && !answered) {
            exchange.connection.requests.pause();
        }
    }

    @Override
    void reply(Fragment fragment) {
        if (repeated) {
            fragment.release();
            if (fragment.last()) {
                answeredTwice.complete(null);
            }
            return;
        }
        answered = fragment.last();
        if (answered && exchange.requested()) {
            repeated = true;
            exchange.connection.redial();
            // The connection may outlive the test, so it must not hold this handler, and through it the history.
            CompletableFuture<Void> second = answeredTwice;
            exchange.connection.upstreamGone().thenRun(() -> second.complete(null));
            saved.send();
            exchange.connection.up.then(() -> fault.strike(exchange.call()));
            exchange.connection.down.waitFor(answeredTwice);
            exchange.connection.requests.resume();
        }
        exchange.toClient(fragment);
    }
}
