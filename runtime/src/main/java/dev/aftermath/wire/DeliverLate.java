package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;

/** Takes the whole request, resets the client, and sends the request on when the fault ends. */
final class DeliverLate extends FaultHandler {

    private final ArmedFault fault;
    private final SavedRequest saved;
    private boolean invited;

    DeliverLate(Exchange exchange, ArmedFault fault) {
        super(exchange);
        this.fault = fault;
        saved = new SavedRequest(exchange);
    }

    @Override
    void request(Fragment fragment) {
        exchange.link.breaksAt(exchange);
        saved.add(fragment);
    }

    @Override
    void turn() {
        ProxyConnection link = exchange.link;
        if (exchange.requested() && !link.closed().isDone()) {
            // An idle connection might not last until the fault ends.
            link.redial();
            fault.whenEnding(() -> {
                link.client().eventLoop().execute(() -> {
                    saved.send();
                    link.up.then(link.framer()::skipSilentCalls);
                });
                return link.closed().copy();
            });
            fault.strike(exchange.call());
            link.proxy().network().resettingOnPurpose();
            link.abandonClient();
        } else if (!invited) {
            invited = true;
            exchange.invite();
        }
    }

    @Override
    void reply(Fragment fragment) {
        fragment.release();
        if (fragment.last()) {
            exchange.link.close();
        }
    }
}
