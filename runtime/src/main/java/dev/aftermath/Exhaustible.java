package dev.aftermath;

/** A pool of connections or of threads. */
public interface Exhaustible {
    /** Takes all that the pool has, until the fault ends. It strikes each time that the application asks for more. */
    ActiveFault exhausted();
}
