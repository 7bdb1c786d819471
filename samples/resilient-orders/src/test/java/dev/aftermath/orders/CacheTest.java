package dev.aftermath.orders;

import static dev.aftermath.orders.Shop.read;
import static org.hamcrest.Matchers.equalTo;

import dev.aftermath.Faults;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CacheTest {
    @Inject
    Faults faults;

    @Test
    @NeedsServers
    void aHungCacheIsOnlyAMiss() {
        read("/products/pen/title").statusCode(200);
        faults.target(RedisDataSource.class).calls("GET").hangs();

        // The Redis client's default timeout is 10 s.
        read("/products/pen/title", Duration.ofSeconds(6)).statusCode(200).body(equalTo("A pen"));
    }
}
