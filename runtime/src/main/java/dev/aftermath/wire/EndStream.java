package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;
import org.jspecify.annotations.Nullable;

/** Gives the reply a regular end at a moment inside it. To the upstream, the client has gone away. */
final class EndStream extends FaultHandler {

    private final ArmedFault fault;
    private final MomentFinder finder;
    private @Nullable Reframer reframer;
    private boolean struck;

    EndStream(Exchange exchange, ArmedFault fault) {
        super(exchange);
        this.fault = fault;
        finder = new MomentFinder(fault.fault().moment(), exchange);
    }

    @Override
    void reply(Fragment fragment) {
        if (struck) {
            fragment.release();
            return;
        }
        int offset = fault.ended() || fragment.part() == Fragment.Part.INTERIM ? -1 : finder.offsetIn(fragment);
        if (fragment.part() == Fragment.Part.HEAD && !fragment.last() && !fault.ended() && finder.mayCome()) {
            reframer = exchange.connection.framer().reframer().orElse(null);
        }
        if (reframer == null) {
            exchange.toClient(fragment);
        } else if (offset < 0 || (offset == fragment.size() && fragment.last())) {
            if (fragment.last() && reframer.closesConnection()) {
                exchange.connection.closeWhenAnswered();
            }
            exchange.toClient(reframer.reframe(fragment));
        } else {
            struck = true;
            fault.strike(exchange.call());
            exchange.toClient(reframer.reframe(fragment.truncate(offset)));
            exchange.connection.closeWhenAnswered();
            exchange.toClient(reframer.end());
        }
    }
}
