package dev.aftermath.protocol.redis;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.SessionProtocol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

public final class RedisProtocol extends SessionProtocol {

    private static final CallSemantics SEMANTICS = new CallSemantics() {
        /** A server that has just restarted refuses every command with {@code LOADING}. */
        @Override
        public List<String> faults(CallRecord call, Role role) {
            return CallSemantics.faultsWith(
                    "LOADING", !call.head().commit().scope().isEmpty());
        }

        @Override
        public boolean showsEffects() {
            return true;
        }
    };

    // The latest AUTH and SELECT of the application, in that order. They never reach the history.
    private final Map<String, List<String>> logIn = new ConcurrentSkipListMap<>();

    public RedisProtocol() {
        super("redis");
    }

    /** Takes an {@code AUTH}, a {@code SELECT}, or a {@code HELLO}, which may have a user and a password after the word {@code AUTH}. */
    void loggedIn(String command, List<String> arguments) {
        if (!command.equals("HELLO")) {
            logIn.put(
                    command,
                    Stream.concat(Stream.of(command), arguments.stream()).toList());
        } else if (arguments.size() >= 4 && arguments.get(1).equalsIgnoreCase("AUTH")) {
            logIn.put("AUTH", arguments.subList(1, 4));
        }
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Optional<Callable<EffectSource>> effectSource(Route server) {
        return Optional.of(() -> new RedisKeys(server, logIn.values()));
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return code.matches("[A-Z]+( [ -~]+)?")
                ? Optional.empty()
                : Optional.of(
                        "'" + code
                                + "' is not a Redis error. Use a word in capitals and any text after it, such as READONLY or \"ERR max number of clients reached\"");
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new RedisFramer(connection, this);
    }
}
