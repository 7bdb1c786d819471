package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;

/** A client's open connection, as outages see it. Its methods are called on its event loop. */
public interface Connection {

    /** Whether a call other than housekeeping is under way. Where only bytes are seen, that is when the client spoke last. */
    boolean busy();

    void reset();

    /** Passes nothing until the fault ends, and strikes when the client first writes. */
    void silence(ArmedFault fault);
}
