package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the request from the upstream, and makes up the reply. */
final class AnswerInstead extends FaultHandler {

    private static final ByteBuf FILLER = Unpooled.unreleasableBuffer(Unpooled.directBuffer(1 << 16)
            .writeBytes("x".repeat(1 << 16).getBytes(ISO_8859_1))
            .asReadOnly());

    private final ArmedFault fault;
    private final Action action;
    private boolean invited;
    private boolean substituted;
    private boolean followedUp;

    AnswerInstead(Exchange exchange, ArmedFault fault, Action action) {
        super(exchange);
        this.fault = fault;
        this.action = action;
    }

    @Override
    void request(Fragment fragment) {
        fragment.release();
        dropCallsBehindAClose(exchange, action);
        if (fragment.last()) {
            exchange.connection.framer().substitute(exchange.call()).ifPresent(this::sendInstead);
        }
    }

    private void sendInstead(Object substitute) {
        substituted = true;
        exchange.connection.owe(exchange);
        exchange.connection.up.write(substitute);
    }

    /** A server that closes after a reply processes nothing that was pipelined behind the request. */
    static void dropCallsBehindAClose(Exchange exchange, Action action) {
        if (exchange.connection.framer().closesAfter(exchange.call(), action)) {
            exchange.connection.breaksAt(exchange);
        }
    }

    @Override
    void reply(Fragment fragment) {
        if (fragment.part() == Fragment.Part.INTERIM) {
            exchange.toClient(fragment);
            return;
        }
        fragment.release();
        if (fragment.last()) {
            substituted = false;
            if (!followedUp) {
                followedUp = true;
                exchange.connection.framer().afterSubstitute(exchange.call()).ifPresent(this::sendInstead);
            }
            exchange.checkTurn();
        }
    }

    @Override
    void turn() {
        if (substituted) {
            return;
        }
        if (exchange.requested() || exchange.connection.framer().isDialogue()) {
            fault.strike(exchange.call());
            send(exchange, action);
        } else if (!invited) {
            invited = true;
            exchange.invite();
        }
    }

    static void send(Exchange exchange, Action action) {
        Framer.Answer answer = exchange.connection.framer().answer(exchange.call(), action);
        WriteQueue queue = exchange.connection.down;
        exchange.passGate();
        queue.then(() -> exchange.call().clientAnswered(answer.head()));
        answer.messages().forEach(queue::write);
        AtomicLong left = new AtomicLong(answer.filler());
        queue.add(0, () -> {
            while (left.get() > 0 && queue.ready()) {
                int length = (int) Math.min(left.get(), FILLER.capacity());
                queue.emit(FILLER.slice(0, length));
                left.addAndGet(-length);
            }
            return left.get() == 0;
        });
        answer.ending().forEach(queue::write);
        if (exchange.connection.framer().closesAfter(exchange.call(), action)) {
            exchange.connection.closeWhenAnswered();
        }
        exchange.connection.answered(exchange);
    }
}
