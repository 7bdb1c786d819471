package dev.aftermath.corpus.waits;

import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.SandboxClient;
import dev.aftermath.corpus.support.Database;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.faulttolerance.api.RateLimit;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.sql.Timestamp;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Correct operations that depend on the time in one way each. */
@Path("/timekeeping")
@Singleton
public class Timekeeping {
    /** Three clocks, read at one moment. */
    record Reading(Instant instant, long millis, long nanos) {}

    private final List<Reading> readings = new CopyOnWriteArrayList<>();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final AtomicInteger sweeps = new AtomicInteger();
    private final AtomicInteger alarms = new AtomicInteger();
    private final Clock clock = Clock.systemUTC();

    @RestClient
    SandboxClient payments;

    @Inject
    Database database;

    @Inject
    ScheduledExecutorService timers;

    @Inject
    RedisDataSource redis;

    private void charge(String id) {
        payments.charge(id, new ProviderApi.Charge(id, "goods", 1250));
    }

    @POST
    @Path("reading/{id}")
    public void readAroundASleep(String id) throws InterruptedException {
        readings.add(new Reading(clock.instant(), System.currentTimeMillis(), System.nanoTime()));
        TimeUnit.MINUTES.sleep(10);
        readings.add(new Reading(InstantSource.system().instant(), System.currentTimeMillis(), System.nanoTime()));
        charge(id);
    }

    List<Reading> readings() {
        return readings;
    }

    /** Where the reply to its own lock is lost, it waits until that lock has run out. */
    @POST
    @Path("lease/{id}")
    @Retry(delay = 20_000, jitter = 0)
    public void chargeUnderALease(String id) {
        if (redis.execute("SET", "lease:" + id, "1", "NX", "EX", "30") == null) {
            throw new IllegalStateException("The lease is taken.");
        }
        charge(id);
        redis.key().del("lease:" + id);
    }

    @POST
    @Path("guarded/{id}")
    @Retry(delay = 10_000, jitter = 0)
    @CircuitBreaker(requestVolumeThreshold = 1, delay = 15_000)
    @RateLimit(value = 20, window = 1, windowUnit = ChronoUnit.HOURS)
    public void chargeBehindABreaker(String id) {
        charge(id);
    }

    /** Its timer is set after one call and before the next, and is meant to be cancelled. */
    @POST
    @Path("watched/{id}")
    public void chargeUnderAWatch(String id) {
        redis.key().exists("watched:" + id);
        ScheduledFuture<?> alarm = timers.schedule(alarms::incrementAndGet, 2, TimeUnit.MINUTES);
        try {
            charge(id);
        } finally {
            alarm.cancel(false);
        }
    }

    int alarms() {
        return alarms.get();
    }

    /** The database stamps the offer, and the application's own clock tells whether it still stands. */
    @POST
    @Path("offer/{id}")
    public Response chargeWhileTheOfferStands(String id) {
        database.update("insert into offers (id) values (?) on conflict do nothing", id);
        if (database.query("select id from offers where id = ? and made > ?", id, ago(Duration.ofMinutes(2)))
                .isEmpty()) {
            return Response.status(410).build();
        }
        charge(id);
        return Response.ok().build();
    }

    /** Its request's id is forgotten after a while, and its reservation expires. */
    @POST
    @Path("reservation/{id}")
    public void reserve(String id) {
        database.update("insert into reservations values (?, ?) on conflict do nothing", id, ago(Duration.ZERO));
        if (seen.add(id)) {
            CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(() -> seen.remove(id));
        }
    }

    @Scheduled(every = "2s")
    void sweep() {
        if (!seen.isEmpty()) {
            database.update("delete from reservations where made < ?", ago(Duration.ofMinutes(15)));
        }
        sweeps.incrementAndGet();
    }

    int sweeps() {
        return sweeps.get();
    }

    void forget() {
        seen.clear();
    }

    private static Timestamp ago(Duration time) {
        return Timestamp.from(Instant.now().minus(time));
    }
}
