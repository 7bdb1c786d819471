package dev.aftermath.incidents.readiness;

import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReadinessTest {
    @Inject
    Faults faults;

    private int probeWhileSearchIsDown(String probe) {
        get(probe).then().statusCode(200);
        faults.target(SearchClient.class).unavailable();
        get("/search").then().statusCode(503);
        return get(probe).statusCode();
    }

    @Test
    void oneDependencyTakesThePodOutOfService() {
        assertThat(probeWhileSearchIsDown("/q/health/group/buggy-ready")).isEqualTo(503);
    }

    @Test
    void thePodsOwnStateKeepsItInService() {
        assertThat(probeWhileSearchIsDown("/q/health/ready")).isEqualTo(200);
    }
}
