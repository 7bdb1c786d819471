package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;

/** Hangs, resets or closes when the client writes, before the upstream sees any of it. */
final class InterruptRequest extends FaultHandler {

    private final ArmedFault fault;
    private final Action.Interruption action;
    private final boolean underWay;
    private boolean struck;
    private boolean due;

    InterruptRequest(Exchange exchange, ArmedFault fault, Action.Interruption action, boolean underWay) {
        super(exchange);
        this.fault = fault;
        this.action = action;
        this.underWay = underWay;
    }

    @Override
    void request(Fragment fragment) {
        if (action == Action.Interruption.HANGS) {
            hang();
            exchange.toUpstream(fragment);
        } else if (fault.ended() && underWay && !due) {
            exchange.toUpstream(fragment);
        } else {
            due = true;
            exchange.connection.breaksAt(exchange);
            fragment.release();
        }
    }

    @Override
    void reply(Fragment fragment) {
        if (action == Action.Interruption.HANGS) {
            hang();
        }
        exchange.toClient(fragment);
    }

    private void hang() {
        if (!struck && !fault.ended()) {
            struck = true;
            fault.strike(exchange.call());
            exchange.connection.up.waitForEndOf(fault);
            if (underWay) {
                exchange.connection.down.waitForEndOf(fault);
            } else {
                // The upstream may close an idle connection before the fault ends, and the client would see that.
                exchange.connection.redial();
            }
        }
    }

    @Override
    void turn() {
        if (!due) {
            return;
        }
        if (exchange.requested() || underWay) {
            cut();
        } else {
            // The body that came with the head is recorded first, so that a retry can be compared with it.
            exchange.connection.client().eventLoop().execute(() -> {
                cut();
                exchange.connection.wake();
            });
        }
    }

    private void cut() {
        if (!struck) {
            struck = true;
            fault.strike(exchange.call());
            exchange.passGate();
            InterruptReply.cut(exchange.connection, action);
        }
    }

    @Override
    boolean holdsRequest() {
        return struck && !underWay && !fault.ended() && action == Action.Interruption.HANGS;
    }

    @Override
    boolean yields() {
        return !due;
    }
}
