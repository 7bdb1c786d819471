package dev.aftermath;

/** A whole dependency: all its calls, and its connections. */
public interface Target extends Endpoint {

    /** New connections are refused, and open ones are reset. */
    ActiveFault unavailable();

    /** New connections never complete, and open ones are reset. Linux only. */
    ActiveFault connectTimeout();

    /** Resets the connections that are open now. New ones work. */
    ActiveFault dropConnections();

    /** The connections that are open now pass nothing until the fault ends, as after a failover with no reset. New ones work. */
    ActiveFault silencesOpenConnections();

    /** New connections are refused. Open ones work. */
    ActiveFault refusesNewConnections();
}
