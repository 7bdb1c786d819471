package dev.aftermath.protocol.postgres;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.fault.Action;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.protocol.sql.SqlSemantics;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.SessionProtocol;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

public final class PostgresProtocol extends SessionProtocol {
    private static final CallSemantics SEMANTICS = new SqlSemantics();

    private final Set<String> prepared = ConcurrentHashMap.newKeySet();
    private final SqlSession.Connector connector;
    private final Supplier<@Nullable ClientTls> tls;

    /** For a target whose log-in isn't known. */
    public PostgresProtocol() {
        this(
                server -> {
                    throw new IllegalStateException(
                            "Aftermath has no log-in for it. Use a Quarkus datasource, or a JDBC URL with the user and password");
                },
                () -> null);
    }

    /** {@code tls} gives the client's present settings, or null where the proxy is to leave TLS alone. */
    public PostgresProtocol(SqlSession.Connector connector, Supplier<@Nullable ClientTls> tls) {
        super("postgresql");
        this.connector = connector;
        this.tls = tls;
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return SqlSemantics.unsupportedCodeReason(code);
    }

    @Override
    protected Optional<String> unsupportedActionReason(Action action) {
        return action == Action.Delivery.DELIVERS_TWICE
                ? Optional.of(
                        "a PostgreSQL session never gets a message twice. Use losesReply(), which makes a client send it again")
                : Optional.empty();
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Optional<Callable<EffectSource>> effectSource(Route server) {
        return Optional.of(() -> new PostgresRows(() -> connector.connect(server)));
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new PostgresFramer(connection, this, new Transaction(prepared), tls.get());
    }
}
