package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;

/** Keeps the upstream's reply from the client until the fault ends. */
final class HoldReply extends FaultHandler {

    private final ArmedFault fault;
    private boolean struck;

    HoldReply(Exchange exchange, ArmedFault fault) {
        super(exchange);
        this.fault = fault;
    }

    @Override
    void reply(Fragment fragment) {
        if (!struck && !fault.ended() && fragment.part() != Fragment.Part.INTERIM) {
            struck = true;
            fault.strike(exchange.call());
            exchange.connection.down.waitForEndOf(fault);
        }
        exchange.toClient(fragment);
    }
}
