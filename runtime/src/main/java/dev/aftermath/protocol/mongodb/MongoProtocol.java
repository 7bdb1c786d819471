package dev.aftermath.protocol.mongodb;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.SessionProtocol;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

public final class MongoProtocol extends SessionProtocol {

    /** Opens a connection of Aftermath's own to the real server. */
    @FunctionalInterface
    public interface Connector {
        EffectSource connect(Route server) throws Exception;
    }

    private static final CallSemantics SEMANTICS = new CallSemantics() {
        @Override
        public String name(CallRecord call) {
            return (call.operation() + " " + call.path()).strip();
        }

        /** Code 50 says that the command ran out of time. The driver doesn't retry it. */
        @Override
        public List<String> faults(CallRecord call, Role role) {
            return CallSemantics.faultsWith("50", !call.head().commit().scope().isEmpty());
        }

        @Override
        public boolean showsEffects() {
            return true;
        }
    };

    private final Connector connector;
    private final MongoWrites writes = new MongoWrites();

    /** For a server that needs no log-in. */
    public MongoProtocol() {
        this(server -> new MongoDocuments(server, "mongodb://localhost", null));
    }

    public MongoProtocol(Connector connector) {
        super("mongodb");
        this.connector = connector;
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return code.matches("[1-9]\\d{0,8}")
                ? Optional.empty()
                : Optional.of(
                        "'" + code
                                + "' is not a MongoDB error code. Use a number, such as 50 for a time limit or 11000 for a duplicate key");
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Optional<Callable<EffectSource>> effectSource(Route server) {
        return Optional.of(() -> connector.connect(server));
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new MongoFramer(connection, this, writes);
    }
}
