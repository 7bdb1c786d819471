package dev.aftermath.incidents.fullpool;

import static io.restassured.RestAssured.get;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FullPoolTest {
    @Inject
    Faults faults;

    @BeforeEach
    void fillThePool() {
        faults.pool(DataSource.class).exhausted();
    }

    @Test
    void aFullPoolLooksLikeABug() {
        get("/order-count/buggy").then().statusCode(500);
    }

    @Test
    void theCallerIsToldWhenToComeBack() {
        get("/order-count/fixed").then().statusCode(503).header("Retry-After", "1");
    }
}
