package dev.aftermath.incidents.liveness;

import static io.restassured.RestAssured.get;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LivenessTest {
    @Inject
    Faults faults;

    @BeforeEach
    void fillThePool() {
        faults.pool(DataSource.class).exhausted();
    }

    @Test
    void aBusyPodIsDeclaredDead() {
        get("/q/health/group/buggy-live").then().statusCode(503);
    }

    @Test
    void aBusyPodIsAliveAndOnlyTakesNoMoreTraffic() {
        get("/q/health/live").then().statusCode(200);
        get("/q/health/ready").then().statusCode(503);
    }
}
