package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;

/** Hangs, resets or closes at a moment inside the reply. */
final class InterruptReply extends FaultHandler {

    private final ArmedFault fault;
    private final Action.Interruption action;
    private final MomentFinder finder;
    private boolean struck;

    InterruptReply(Exchange exchange, ArmedFault fault, Action.Interruption action) {
        super(exchange);
        this.fault = fault;
        this.action = action;
        finder = new MomentFinder(fault.fault().moment(), exchange);
    }

    @Override
    void reply(Fragment fragment) {
        if (struck && action != Action.Interruption.HANGS) {
            fragment.release();
            return;
        }
        int offset =
                struck || fault.ended() || fragment.part() == Fragment.Part.INTERIM ? -1 : finder.offsetIn(fragment);
        // A moment at the very end of a reply would interrupt nothing.
        if (offset < 0 || (offset == fragment.size() && fragment.last())) {
            exchange.toClient(fragment);
            return;
        }
        struck = true;
        boolean whole = offset == fragment.size() && finder.consumes();
        if (whole || offset > 0) {
            exchange.toClient(whole ? fragment : fragment.take(offset));
        }
        fault.strike(exchange.call());
        if (action == Action.Interruption.HANGS) {
            exchange.connection.down.waitForEndOf(fault);
        } else {
            exchange.call().markReplyCut();
            cut(exchange.connection, action);
        }
        if (!whole) {
            reply(fragment);
        }
    }

    static void cut(ProxyConnection connection, Action.Interruption action) {
        if (action == Action.Interruption.RESETS) {
            connection.down.then(connection.proxy().network()::resettingOnPurpose);
            connection.resetInTurn();
        } else {
            connection.closeInTurn();
        }
    }

    @Override
    boolean yields() {
        return !struck || action == Action.Interruption.HANGS;
    }
}
