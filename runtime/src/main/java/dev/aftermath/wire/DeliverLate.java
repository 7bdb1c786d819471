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
        exchange.connection.breaksAt(exchange);
        saved.add(fragment);
    }

    @Override
    void turn() {
        ProxyConnection connection = exchange.connection;
        if (exchange.requested() && !connection.closed().isDone()) {
            // An idle connection might not last until the fault ends.
            connection.redial();
            fault.whenEnding(() -> {
                connection.client().eventLoop().execute(() -> {
                    saved.send();
                    connection.up.then(connection.framer()::skipSilentCalls);
                });
                return connection.closed().copy();
            });
            fault.strike(exchange.call());
            connection.proxy().network().resettingOnPurpose();
            connection.abandonClient();
        } else if (!invited) {
            invited = true;
            exchange.invite();
        }
    }

    @Override
    void reply(Fragment fragment) {
        fragment.release();
        if (fragment.last()) {
            exchange.connection.close();
        }
    }
}
