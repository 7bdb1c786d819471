package dev.aftermath.fault;

import java.util.Optional;

/** A dependency behind a proxy, as faults and the guard need it. */
public interface FaultTarget {

    String name();

    /** Where its address comes from, such as a config property. */
    String origin();

    Injector injector();

    boolean speaksHttp();

    /** Why this fault can't work here, and what to use instead. Nothing where it can. */
    Optional<String> unsupportedReason(Fault fault);

    /** Why only its bytes are seen and not its calls, if that is so. */
    Optional<String> whyNoCalls();

    /** Why no call can have this name, and what to use instead. Nothing where one can. */
    default Optional<String> unsupportedOperationReason(String operation) {
        return Optional.empty();
    }

    ArmedFault apply(Fault fault, Strikes strikes);

    /** Waits until the proxy and the client have each seen the closes and resets that the other has made so far. */
    void settle();

    /** Whether its client's attempts are seen even when no connection is made. */
    boolean observesAttempts();

    /** What went wrong in the last attempt to reach the upstream, if anything did. */
    Optional<String> upstreamProblem();
}
