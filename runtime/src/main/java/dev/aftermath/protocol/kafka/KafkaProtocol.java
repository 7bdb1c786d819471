package dev.aftermath.protocol.kafka;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionProtocol;
import java.util.List;
import java.util.Optional;

public final class KafkaProtocol extends SessionProtocol {

    private static final CallSemantics SEMANTICS = new CallSemantics() {
        @Override
        public String name(CallRecord call) {
            return (call.operation() + " " + call.path()).strip();
        }

        /** No fault lasts, since a producer retries for two minutes. It gives up at once on an unknown error. */
        @Override
        public List<String> faults(CallRecord call, Role role) {
            return call.operation().equals("Produce")
                    ? List.of("resets", "loses-reply", "fails-with:UNKNOWN_SERVER_ERROR")
                    : List.of("resets", "loses-reply");
        }

        /** The producer sends a record again after a reset, and Quarkus Messaging after nearly any other error. */
        @Override
        public String refusal() {
            return "fails-with:UNKNOWN_SERVER_ERROR";
        }

        /** The producer's own retries are bounded by time, and are no concern of the application's. */
        @Override
        public String retryKey(CallRecord call) {
            return Long.toString(call.id());
        }

        @Override
        public boolean showsEffects() {
            return true;
        }
    };

    private final Topics topics = new Topics();
    private volatile boolean shortFetches;

    public KafkaProtocol() {
        this(false);
    }

    public KafkaProtocol(boolean tls) {
        super("kafka", tls);
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return Topics.isError(code)
                ? Optional.empty()
                : Optional.of("'" + code
                        + "' is not a Kafka error. Use its name in the protocol, such as NOT_ENOUGH_REPLICAS");
    }

    /** While this is on, a broker holds a fetch that finds no record for a moment only, where a consumer asks for 500 ms. */
    public void shortenFetches(boolean on) {
        shortFetches = on;
    }

    boolean hasShortFetches() {
        return shortFetches;
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new KafkaFramer(connection, this, topics);
    }
}
