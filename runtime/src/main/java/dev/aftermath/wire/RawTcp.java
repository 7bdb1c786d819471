package dev.aftermath.wire;

import dev.aftermath.fault.Fault;
import java.util.Optional;

/** The protocol of a target that has no framer. It relays any bytes, and takes each connection for one call that never ends. */
public final class RawTcp implements Protocol {
    private final String why;
    private final String otherwise;

    public RawTcp() {
        this("it is plain TCP, where Aftermath sees bytes and not calls", "declare the target's protocol");
    }

    /** {@code why} says why there are no calls, and {@code otherwise} what would give some. */
    public RawTcp(String why, String otherwise) {
        this.why = why;
        this.otherwise = otherwise;
    }

    @Override
    public String name() {
        return "tcp";
    }

    @Override
    public Optional<String> unsupportedReason(Fault fault) {
        return fault.needsCalls()
                ? Optional.of(
                        why + ". Use hangs(), slow(...), diesMidRequest(), closes() or unavailable(), or " + otherwise)
                : Optional.empty();
    }

    @Override
    public Optional<String> whyNoCalls() {
        return Optional.of(why + ". Assert on what the server holds instead");
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        connection.stopFraming();
        return new Framer() {
            @Override
            public void fromClient(Object message) {
                connection.request(Fragment.opaque(message));
            }

            @Override
            public void fromUpstream(Object message) {
                connection.reply(Fragment.opaque(message));
            }
        };
    }
}
