package dev.aftermath.wire;

import dev.aftermath.Moment;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Decision;

/** What becomes of one call's fragments. This one passes them on, and each action overrides what it changes. */
class FaultHandler {

    final Exchange exchange;

    FaultHandler(Exchange exchange) {
        this.exchange = exchange;
    }

    /** {@code underWay} is for a fault that joins a call after it began. */
    static FaultHandler of(Exchange exchange, Decision decision, boolean underWay) {
        ArmedFault fault = decision.fault();
        Action action = decision.action();
        if (action instanceof Action.Interruption interruption) {
            return fault.fault().moment().kind() == Moment.Kind.NEXT_WRITE
                    ? new InterruptRequest(exchange, fault, interruption, underWay)
                    : new InterruptReply(exchange, fault, interruption);
        }
        if (action instanceof Action.Truncation) {
            return new EndStream(exchange, fault);
        }
        if (action instanceof Action.Shaping shaping) {
            return new Shape(exchange, fault, shaping);
        }
        if (action instanceof Action.Delivery delivery) {
            return switch (delivery) {
                case LOSES_REPLY -> new DropReply(exchange, fault, null);
                case HOLDS -> new HoldReply(exchange, fault);
                case DELIVERS_TWICE -> new DeliverTwice(exchange, fault);
                case DELIVERS_LATE -> new DeliverLate(exchange, fault);
            };
        }
        return action instanceof Action.RespondsWith responds && responds.commits()
                ? new DropReply(exchange, fault, action)
                : new AnswerInstead(exchange, fault, action);
    }

    void request(Fragment fragment) {
        exchange.toUpstream(fragment);
    }

    void reply(Fragment fragment) {
        exchange.toClient(fragment);
    }

    /** Every earlier call on the connection has been answered. This comes again after each fragment of the request. */
    void turn() {}

    boolean holdsRequest() {
        return false;
    }

    /** Whether another fault may take over the call once this one has ended. */
    boolean yields() {
        return false;
    }
}
