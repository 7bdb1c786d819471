package dev.aftermath.quarkus.target;

import java.util.List;
import java.util.logging.Filter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Keeps Vert.x from logging an error for each reset that a fault has just caused. Any other reset is logged as before. */
final class QuietResets {

    private static final List<Logger> VERTX = List.of(
            Logger.getLogger("io.vertx.core.net.impl.ConnectionBase"),
            Logger.getLogger("io.vertx.core.http.impl.HttpClientRequestImpl"),
            Logger.getLogger("io.vertx.redis.client.impl.RedisConnectionManager"));

    private QuietResets() {}

    /** Returns what takes the filter out again. */
    static Runnable install(Targets targets) {
        List<Runnable> removals =
                VERTX.stream().map(logger -> install(targets, logger)).toList();
        return () -> removals.forEach(Runnable::run);
    }

    private static Runnable install(Targets targets, Logger logger) {
        Filter earlier = logger.getFilter();
        logger.setFilter(record ->
                !(isReset(record) && targets.justResetOnPurpose()) && (earlier == null || earlier.isLoggable(record)));
        return () -> logger.setFilter(earlier);
    }

    /** The Redis client's own words are "Unhandled Error", so the exception has to tell. */
    private static boolean isReset(LogRecord record) {
        Throwable cause = record.getThrown();
        return Stream.of(record.getMessage(), cause == null ? null : cause.getMessage())
                .anyMatch(text -> text != null && text.startsWith("Connection reset"));
    }
}
