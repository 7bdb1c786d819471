package dev.aftermath.corpus.redis;

import io.quarkus.redis.datasource.RedisDataSource;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Loyalty points and a queue of jobs in Redis. Each write is tried again after an error. */
@Path("/points")
@Retry(maxRetries = 2, jitter = 0)
public class Points {
    private static final String ONCE = """
            if redis.call('SET', KEYS[1], '1', 'NX', 'EX', 86400) then
              redis.call(ARGV[1], KEYS[2], ARGV[2])
            end
            return 1
            """;

    @Inject
    RedisDataSource redis;

    @POST
    @Path("incrby/{id}")
    public void increment() {
        redis.value(Long.class).incrby("points", 10);
    }

    /** The amount is the customer's, and so differs from trial to trial. */
    @POST
    @Path("incrby-own/{id}")
    public void incrementByOwnAmount(String id) {
        redis.value(Long.class).incrby("points", 1 + Math.floorMod(id.hashCode(), 100_000));
    }

    @DELETE
    @Path("{id}")
    public void forget(String id) {
        redis.key().del("points:" + id);
    }

    @POST
    @Path("lpush/{id}")
    public void push(String id) {
        redis.list(String.class).lpush("jobs", id);
    }

    @POST
    @Path("set/{id}")
    public void set(String id) {
        redis.value(Long.class).set("points:" + id, 10L);
    }

    @POST
    @Path("incrby-script/{id}")
    public void incrementOnce(String id) {
        redis.execute("EVAL", ONCE, "2", "request:" + id, "points", "INCRBY", "10");
    }

    @POST
    @Path("lpush-script/{id}")
    public void pushOnce(String id) {
        redis.execute("EVAL", ONCE, "2", "request:" + id, "jobs", "LPUSH", id);
    }
}
