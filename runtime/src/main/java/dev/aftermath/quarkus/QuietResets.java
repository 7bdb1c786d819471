package dev.aftermath.quarkus;

import java.util.logging.Filter;
import java.util.logging.Logger;

/** Keeps Vert.x from logging an error for each reset that a fault has just caused. Any other reset is logged as before. */
final class QuietResets {

    private static final Logger CONNECTIONS = Logger.getLogger("io.vertx.core.net.impl.ConnectionBase");

    private QuietResets() {}

    /** Returns what takes the filter out again. */
    static Runnable install(Targets targets) {
        Filter earlier = CONNECTIONS.getFilter();
        CONNECTIONS.setFilter(record ->
                !(String.valueOf(record.getMessage()).startsWith("Connection reset") && targets.justResetOnPurpose())
                        && (earlier == null || earlier.isLoggable(record)));
        return () -> CONNECTIONS.setFilter(earlier);
    }
}
