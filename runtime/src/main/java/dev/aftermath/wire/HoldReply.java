package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;

/** Keeps the upstream's reply from the client until the fault ends. */
final class HoldReply extends Treatment {

    private final ArmedFault fault;
    private boolean struck;

    HoldReply(Exchange exchange, ArmedFault fault) {
        super(exchange);
        this.fault = fault;
    }

    @Override
    void reply(Piece piece) {
        if (!struck && !fault.ended() && piece.part() != Piece.Part.INTERIM) {
            struck = true;
            fault.strike(exchange.call());
            exchange.link.down.waitForEndOf(fault);
        }
        exchange.toClient(piece);
    }
}
