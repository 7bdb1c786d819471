package dev.aftermath.protocol.postgres;

import dev.aftermath.fault.Action;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionProtocol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

public final class PostgresProtocol extends SessionProtocol {
    // A prepared transaction may be committed on any connection.
    private final Map<String, List<Portal>> prepared = new ConcurrentHashMap<>();

    public PostgresProtocol() {
        super("postgresql");
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return code.matches("(?!0[012])[0-9A-Z]{5}")
                ? Optional.empty()
                : Optional.of(
                        "'" + code
                                + "' is not the SQLSTATE of an error. Use five digits or capitals, such as 40001 for a serialization failure");
    }

    @Override
    protected Optional<String> unsupportedActionReason(Action action) {
        return action == Action.Delivery.DELIVERS_TWICE
                ? Optional.of(
                        "a PostgreSQL session never gets a message twice. Use losesReply(), which makes a client send it again")
                : Optional.empty();
    }

    @Override
    public boolean reportsChanges() {
        return true;
    }

    @Override
    public Framer framer(ProxyConnection link) {
        return new PostgresFramer(link, this, new Transaction(prepared));
    }
}
