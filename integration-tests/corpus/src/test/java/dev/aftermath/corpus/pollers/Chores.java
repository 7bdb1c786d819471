package dev.aftermath.corpus.pollers;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.scheduler.ScheduledExecution;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Background work that no request causes. The scheduler skips it until a test switches it on. */
@Singleton
public class Chores implements Scheduled.SkipPredicate {
    private final AtomicInteger heartbeats = new AtomicInteger();
    private volatile boolean scheduled;

    @Inject
    Database database;

    @Inject
    Providers providers;

    @Scheduled(every = "1s", skipExecutionIf = Chores.class)
    void countBookings() {
        database.query("select count(*) from bookings");
    }

    @Scheduled(every = "1s", skipExecutionIf = Chores.class)
    void writeHeartbeat() {
        database.update("update heartbeat set beats = beats + 1, seen = now()");
        heartbeats.incrementAndGet();
    }

    @Scheduled(every = "1s", skipExecutionIf = Chores.class)
    void importBooking() {
        database.update("insert into bookings values (?)", "imported-" + UUID.randomUUID());
    }

    @Scheduled(every = "1s", skipExecutionIf = Chores.class)
    void refreshCatalog() {
        for (Provider provider : Provider.values()) {
            providers.client(provider).product("book");
        }
    }

    void schedule(boolean on) {
        scheduled = on;
    }

    int heartbeats() {
        return heartbeats.get();
    }

    @Override
    public boolean test(ScheduledExecution execution) {
        return !scheduled;
    }
}
