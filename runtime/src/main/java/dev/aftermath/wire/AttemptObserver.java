package dev.aftermath.wire;

import dev.aftermath.fault.ArmedFault;

/** Watches the application's side of its connections, for what no proxy can see or wait for. */
public interface AttemptObserver {
    /** Runs {@code strike} for each attempt that this outage turns away, until it ends. Tells whether it can see them. */
    boolean watch(Proxy proxy, ArmedFault outage, Runnable strike);

    /** Waits until the application's event loops have seen the closes and resets that were made so far. */
    void settleClients();
}
