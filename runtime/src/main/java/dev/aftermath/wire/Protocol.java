package dev.aftermath.wire;

import dev.aftermath.fault.Fault;
import java.util.Optional;
import java.util.Set;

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

    /** Whether its framer tells the history what the upstream committed. */
    default boolean reportsChanges() {
        return false;
    }

    /** Why only its bytes are seen and not its calls, if that is so. */
    default Optional<String> whyNoCalls() {
        return Optional.empty();
    }

    Framer framer(ProxyConnection link);
}
