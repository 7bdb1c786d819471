package dev.aftermath;

import java.time.Duration;

/**
 * Some calls of a dependency. Narrowing returns a new endpoint. Calls are counted across connections, from the moment a
 * fault is applied, and a fault is active as soon as its method returns.
 */
public interface Endpoint {

    /** Calls with this operation, in the protocol's own words: {@code POST /charges/{id}/refund}, {@code COMMIT}. */
    Endpoint calls(String operation);

    /** Calls that may change something, as their method or command says: a {@code POST}, an {@code INSERT}, a {@code SET}. */
    Endpoint writes();

    /**
     * Calls on the connections that are open when the fault is applied. A client that reconnects is spared, as after a
     * failover: {@code writes().onOpenConnections().failsWith("25006")}.
     */
    Endpoint onOpenConnections();

    /** The first {@code n} calls that the other narrowings select. */
    Endpoint forFirst(int n);

    /** Every {@code n}th call, the first included. */
    Endpoint every(int n);

    /** Lets {@code n} calls through first. */
    Endpoint after(int n);

    HttpEndpoint http();

    /** The client waits. The upstream gets the call when the fault ends, if the client is still there. */
    ActiveFault hangs();

    /** Nothing passes from this moment until the fault ends. Nothing is lost. */
    ActiveFault hangs(Moment moment);

    /** The upstream gets the call at once, and its reply arrives this much later. */
    ActiveFault slow(Duration delay);

    /** The client gets a TCP reset, and the upstream never sees the call. */
    ActiveFault diesMidRequest();

    ActiveFault diesMidRequest(Moment moment);

    /** The connection closes cleanly, and the upstream never sees the call. */
    ActiveFault closes();

    ActiveFault closes(Moment moment);

    /**
     * The reply ends at this moment as if the upstream had no more to say, so the client sees no error. For HTTP and gRPC.
     *
     * @param moment {@link Moment#afterMessages}, or one of {@link Moment.Http}
     */
    ActiveFault endsStream(Moment moment);

    /** The upstream applies the call and answers. The client sees the connection close with no reply. */
    ActiveFault losesReply();

    /** The upstream gets the call twice, and the client gets the first reply. */
    ActiveFault deliversTwice();

    /** The client gets a reset at once. The upstream gets the call when the fault ends, and ending waits for its answer. */
    ActiveFault deliversLate();

    /** The upstream applies the call and answers. The client gets the reply when the fault ends. */
    ActiveFault holds();

    /** The upstream doesn't apply the call, and the client gets the protocol's own error with this code. */
    ActiveFault failsWith(String code);

    Advanced advanced();

    /** This test's calls to the endpoint, faulted ones included. {@link #onOpenConnections} and counts such as {@link #forFirst} don't apply. */
    Traffic traffic();

    /** Faults that shape bytes in one direction or both. */
    interface Advanced {

        /** Delays bytes by {@code latency}, give or take a seeded {@code jitter}, and keeps their order. */
        ActiveFault latency(Duration latency, Duration jitter, Direction direction);

        /** Limits each connection to this rate. */
        ActiveFault bandwidth(long bytesPerSecond, Direction direction);

        /** Sends bytes in pieces of at most {@code size}, with {@code delay} between them. */
        ActiveFault slice(int size, Duration delay, Direction direction);
    }
}
