package dev.aftermath.protocol.jdbc;

import dev.aftermath.Moment;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.protocol.sql.SqlSemantics;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.RawTcp;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The protocol of a {@link JdbcTarget}. Its proxy, if it has one, only relays bytes. */
final class JdbcProtocol implements Protocol {
    private static final CallSemantics SEMANTICS = new SqlSemantics();

    /** Why no proxy stands before the database, or null where one does. */
    volatile @Nullable String whyNoProxy;

    /** Whether the JDBC connection carries this fault out. One that names no calls stays on the proxy, where there is one. */
    boolean actsOnCalls(Fault fault) {
        return whyNoProxy != null || fault.needsCalls();
    }

    @Override
    public String name() {
        return "jdbc";
    }

    @Override
    public Optional<String> unsupportedReason(Fault fault) {
        Action action = fault.action();
        if (fault.needsHttp()) {
            return Optional.of("only HTTP has statuses, headers and chunks. Use failsWith(code) or losesReply()");
        }
        if (fault.needsStreams()) {
            return Optional.of("only HTTP and gRPC have streamed replies. Use failsWith(code) or losesReply()");
        }
        if (action == Action.Delivery.DELIVERS_TWICE || action == Action.Delivery.DELIVERS_LATE) {
            return Optional.of(
                    "a JDBC call runs once, and while its caller waits. Use losesReply(), which makes a client send it again");
        }
        boolean onBytes = action instanceof Action.Bandwidth
                || action instanceof Action.Slices
                || !fault.moment().equals(Moment.onNextWrite());
        if (onBytes && actsOnCalls(fault)) {
            return Optional.of(
                    whyNoProxy == null
                            ? "a JDBC call has no bytes to count. Leave out calls(...), or use slow(...) or losesReply()"
                            : "it has no proxy to count bytes, since " + whyNoProxy);
        }
        return action instanceof Action.FailsWith fails
                ? SqlSemantics.unsupportedCodeReason(fails.code())
                : Optional.empty();
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new RawTcp().framer(connection);
    }
}
