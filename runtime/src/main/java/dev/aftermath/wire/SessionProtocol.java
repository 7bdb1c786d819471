package dev.aftermath.wire;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import java.util.Optional;

/** A protocol whose calls depend on their connection, as a database's do. Each target has one of its own. */
public abstract class SessionProtocol implements Protocol {
    private final String name;
    private volatile boolean encrypted;

    protected SessionProtocol(String name) {
        this(name, false);
    }

    /** With {@code tls}, sessions are known to be encrypted before the first has begun. */
    protected SessionProtocol(String name, boolean tls) {
        this.name = name;
        encrypted = tls;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Optional<String> unsupportedReason(Fault fault) {
        if (encrypted && fault.needsCalls()) {
            return Optional.of(
                    "its session is encrypted, so Aftermath sees bytes and not calls. Use hangs(), slow(...), diesMidRequest(), closes() or unavailable(), or switch TLS off for tests");
        }
        if (fault.action() instanceof Action.RespondsWith || fault.action() instanceof Action.RateLimits) {
            return Optional.of("only HTTP has statuses. Use failsWith(code) or losesReply()");
        }
        if (fault.needsStreams()) {
            return Optional.of("only HTTP and gRPC have streamed replies. Use closes(Moment.afterBytes(n))");
        }
        return fault.action() instanceof Action.FailsWith fails
                ? unsupportedCodeReason(fails.code())
                : unsupportedActionReason(fault.action());
    }

    @Override
    public final Optional<String> whyNoCalls() {
        return encrypted ? Optional.of(ProxyConnection.ENCRYPTED) : Optional.empty();
    }

    /** Why {@code failsWith} can't take this code. */
    protected Optional<String> unsupportedCodeReason(String code) {
        return Optional.of("Aftermath makes up no errors for " + name + ". Use diesMidRequest() or losesReply()");
    }

    protected Optional<String> unsupportedActionReason(Action action) {
        return Optional.empty();
    }

    /** Notes how the latest session began. */
    final void encrypted(boolean latest) {
        encrypted = latest;
    }
}
