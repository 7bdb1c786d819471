package dev.aftermath.quarkus.explore;

import io.quarkus.bootstrap.logging.InitialConfigurator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Filter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/** While it is open, each logger writes one stack trace for each type of exception. A search causes thousands. */
final class RepeatedErrors implements AutoCloseable {

    private final Handler log = InitialConfigurator.DELAYED_HANDLER;
    private final Filter earlier = log.getFilter();
    private final Set<List<String>> seen = ConcurrentHashMap.newKeySet();

    RepeatedErrors() {
        log.setFilter(record -> (earlier == null || earlier.isLoggable(record)) && isNews(record));
    }

    private boolean isNews(LogRecord record) {
        Throwable thrown = record.getThrown();
        return thrown == null
                || seen.add(List.of(
                        String.valueOf(record.getLoggerName()),
                        thrown.getClass().getName()));
    }

    @Override
    public void close() {
        log.setFilter(earlier);
    }
}
