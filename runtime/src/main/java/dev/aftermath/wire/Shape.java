package dev.aftermath.wire;

import dev.aftermath.Direction;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import io.netty.buffer.ByteBuf;
import io.netty.util.ReferenceCountUtil;
import java.util.OptionalLong;

/** Paces a call's bytes in one direction or both. When the fault ends, what is waiting goes at once. */
final class Shape extends Treatment {

    private final ArmedFault fault;
    private final Direction direction;
    private final Pace requestPace;
    private final Pace replyPace;
    private boolean struck;

    Shape(Exchange exchange, ArmedFault fault, Action.Shaping action) {
        super(exchange);
        this.fault = fault;
        direction = action.direction();
        requestPace = Pace.of(action, 2 * fault.picks());
        replyPace = Pace.of(action, 2 * fault.picks() + 1);
    }

    @Override
    void request(Piece piece) {
        if (direction == Direction.DOWNSTREAM || fault.ended()) {
            exchange.toUpstream(piece);
        } else {
            exchange.toUpstream(piece, message -> pace(message, exchange.link.up, requestPace));
        }
    }

    @Override
    void reply(Piece piece) {
        if (direction == Direction.UPSTREAM || fault.ended()) {
            exchange.toClient(piece);
        } else {
            exchange.toClient(piece, message -> pace(message, exchange.link.down, replyPace));
        }
    }

    private void pace(Object message, Lane lane, Pace pace) {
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

    private final class Paced implements Lane.Step {

        private final Object message;
        private final Lane lane;
        private final Pace pace;
        private final long arrivedAt = System.nanoTime();
        private OptionalLong due = OptionalLong.empty();

        Paced(Object message, Lane lane, Pace pace) {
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
