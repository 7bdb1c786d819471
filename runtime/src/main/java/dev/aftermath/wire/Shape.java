package dev.aftermath.wire;

import dev.aftermath.Direction;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import io.netty.buffer.ByteBuf;
import io.netty.util.ReferenceCountUtil;
import java.util.OptionalLong;

/** Paces a call's bytes in one direction or both. When the fault ends, what is waiting goes at once. */
final class Shape extends FaultHandler {

    private final ArmedFault fault;
    private final Direction direction;
    private final Throttle requestPace;
    private final Throttle replyPace;
    private boolean struck;

    Shape(Exchange exchange, ArmedFault fault, Action.Shaping action) {
        super(exchange);
        this.fault = fault;
        direction = action.direction();
        requestPace = Throttle.of(action, 2 * fault.picks());
        replyPace = Throttle.of(action, 2 * fault.picks() + 1);
    }

    @Override
    void request(Fragment fragment) {
        if (direction == Direction.DOWNSTREAM || fault.ended()) {
            exchange.toUpstream(fragment);
        } else {
            exchange.toUpstream(fragment, message -> pace(message, exchange.link.up, requestPace));
        }
    }

    @Override
    void reply(Fragment fragment) {
        if (direction == Direction.UPSTREAM || fault.ended()) {
            exchange.toClient(fragment);
        } else {
            exchange.toClient(fragment, message -> pace(message, exchange.link.down, replyPace));
        }
    }

    private void pace(Object message, WriteQueue lane, Throttle pace) {
        if (!struck) {
            struck = true;
            fault.strike(exchange.call());
        }
        lane.add(message instanceof ByteBuf bytes ? bytes.readableBytes() : 0, new Paced(message, lane, pace));
    }

    @Override
    boolean yields() {
        return true;
    }

    private final class Paced implements WriteQueue.Step {

        private final Object message;
        private final WriteQueue lane;
        private final Throttle pace;
        private final long arrivedAt = System.nanoTime();
        private OptionalLong due = OptionalLong.empty();

        Paced(Object message, WriteQueue lane, Throttle pace) {
            this.message = message;
            this.lane = lane;
            this.pace = pace;
        }

        @Override
        public boolean advance() {
            while (lane.ready()) {
                int left = message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;
                int length = fault.ended() ? left : Math.min(left, pace.sliceSize());
                if (due.isEmpty()) {
                    due = OptionalLong.of(pace.due(arrivedAt, length));
                }
                if (!lane.passed(due.getAsLong(), fault)) {
                    return false;
                }
                due = OptionalLong.empty();
                if (length == left) {
                    lane.emit(message);
                    return true;
                }
                lane.emit(((ByteBuf) message).readRetainedSlice(length));
                lane.flush();
            }
            return false;
        }

        @Override
        public void discard() {
            ReferenceCountUtil.release(message);
        }
    }
}
