package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Exhaustible;
import dev.aftermath.Faults;
import dev.aftermath.fault.Lifecycle;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(PoolBenchmark.PoolOfTwenty.class)
class PoolBenchmark {
    public static class PoolOfTwenty implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of(
                    "quarkus.datasource.twenty.db-kind",
                    "sqlite",
                    "quarkus.datasource.twenty.jdbc.url",
                    "jdbc:sqlite:target/twenty.db",
                    "quarkus.datasource.twenty.jdbc.max-size",
                    "20",
                    "quarkus.datasource.twenty.jdbc.acquisition-timeout",
                    "30s");
        }
    }

    @Inject
    Faults faults;

    @Inject
    Lifecycle lifecycle;

    @Test
    void exhaustAndGiveBack() {
        // These faults meet no application, so they are applied outside the test and its guard.
        lifecycle.endTest("PoolBenchmark.exhaustAndGiveBack");
        Exhaustible pool = faults.pool("datasource:twenty:pool");
        Map<String, Slices.Median> medians = new Slices()
                .add("connections open", () -> {
                    pool.exhausted().withoutCleanup().close();
                    return 1;
                })
                .add("opened and flushed each time", () -> {
                    pool.exhausted().close();
                    return 1;
                })
                .run("Exhausting a pool of 20 and giving it back");
        assertThat(medians.get("connections open").wall()).isLessThan(0.050);
    }
}
