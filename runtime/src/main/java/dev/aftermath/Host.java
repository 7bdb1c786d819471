package dev.aftermath;

/** A host name. */
public interface Host {
    /** Fails its lookups in the JDK's and Netty's resolvers, cached or not, with an {@code UnknownHostException}. */
    ActiveFault unresolvable();
}
