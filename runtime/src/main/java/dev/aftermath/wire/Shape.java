package dev.aftermath.wire;

import dev.aftermath.Direction;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import io.netty.buffer.ByteBuf;
import io.netty.util.ReferenceCountUtil;
import java.util.OptionalLong;

/** Throttles a call's bytes in one direction or both. When the fault ends, what is waiting goes at once. */
final class Shape extends FaultHandler {

    private final ArmedFault fault;
    private final Direction direction;
    private final Throttle requestThrottle;
    private final Throttle replyThrottle;
    private boolean struck;

    Shape(Exchange exchange, ArmedFault fault, Action.Shaping action) {
        super(exchange);
        this.fault = fault;
        direction = action.direction();
        requestThrottle = Throttle.of(action, 2 * fault.picks());
        replyThrottle = Throttle.of(action, 2 * fault.picks() + 1);
    }

    @Override
    void request(Fragment fragment) {
        if (direction == Direction.DOWNSTREAM || fault.ended()) {
            exchange.toUpstream(fragment);
        } else {
            exchange.toUpstream(fragment, message -> enqueue(message, exchange.connection.up, requestThrottle));
        }
    }

    @Override
    void reply(Fragment fragment) {
        if (direction == Direction.UPSTREAM || fault.ended()) {
            exchange.toClient(fragment);
        } else {
            exchange.toClient(fragment, message -> enqueue(message, exchange.connection.down, replyThrottle));
        }
    }

    private void enqueue(Object message, WriteQueue queue, Throttle throttle) {
        if (!struck) {
            struck = true;
            fault.strike(exchange.call());
        }
        queue.add(
                message instanceof ByteBuf bytes ? bytes.readableBytes() : 0,
                new ThrottledWrite(message, queue, throttle));
    }

    @Override
    boolean yields() {
        return true;
    }

    private final class ThrottledWrite implements WriteQueue.Step {

        private final Object message;
        private final WriteQueue queue;
        private final Throttle throttle;
        private final long arrivedAt = System.nanoTime();
        private OptionalLong due = OptionalLong.empty();

        ThrottledWrite(Object message, WriteQueue queue, Throttle throttle) {
            this.message = message;
            this.queue = queue;
            this.throttle = throttle;
        }

        @Override
        public boolean advance() {
            while (queue.ready()) {
                int left = message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;
                int length = fault.ended() ? left : Math.min(left, throttle.sliceSize());
                if (due.isEmpty()) {
                    due = OptionalLong.of(throttle.due(arrivedAt, length));
                }
                if (!queue.passed(due.getAsLong(), fault)) {
                    return false;
                }
                due = OptionalLong.empty();
                if (length == left) {
                    queue.emit(message);
                    return true;
                }
                queue.emit(((ByteBuf) message).readRetainedSlice(length));
                queue.flush();
            }
            return false;
        }

        @Override
        public void discard() {
            ReferenceCountUtil.release(message);
        }
    }
}
