package dev.aftermath.wire;

import dev.aftermath.effect.EffectSource;
import dev.aftermath.fault.Fault;
import dev.aftermath.history.CallSemantics;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

/** A wire protocol that the proxy can cut into calls. */
public interface Protocol {

    /** Its name in configuration and messages, such as {@code http}. */
    String name();

    /** Why this fault can't work on this protocol, and what to use instead. Nothing where it can. */
    Optional<String> unsupportedReason(Fault fault);

    /** The operations that the client declares, where any are known. */
    default Set<String> operations() {
        return Set.of();
    }

    default CallSemantics semantics() {
        return CallSemantics.PLAIN;
    }

    /** What reads the store at this address, where its changes are not on the wire. */
    default Optional<Callable<EffectSource>> effectSource(Route server) {
        return Optional.empty();
    }

    /** Why only its bytes are seen and not its calls, if that is so. */
    default Optional<String> whyNoCalls() {
        return Optional.empty();
    }

    Framer framer(ProxyConnection connection);
}
