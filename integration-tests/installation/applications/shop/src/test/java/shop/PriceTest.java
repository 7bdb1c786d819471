package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.quarkus.test.junit.QuarkusTest;
import java.lang.management.ManagementFactory;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

/** Knows nothing of Aftermath. */
@QuarkusTest
class PriceTest {
    @RestClient
    PriceClient prices;

    @Test
    void theClientReachesItsUpstream() {
        System.out.printf(
                "Booted in %d ms, with %d ms of CPU time%n",
                ManagementFactory.getRuntimeMXBean().getUptime(),
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis());
        assertEquals("1999", prices.price());
    }
}
