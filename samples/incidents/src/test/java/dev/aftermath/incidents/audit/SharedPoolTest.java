package dev.aftermath.incidents.audit;

import static io.restassured.RestAssured.get;
import static io.restassured.RestAssured.post;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SharedPoolTest {
    @Inject
    Faults faults;

    private int logInWhileOrdersFillTheirPool(String version) {
        faults.pool(DataSource.class).exhausted();
        get("/order-count/fixed").then().statusCode(503);
        return post("/logins/{version}/account-1", version).statusCode();
    }

    @Test
    void nobodyCanLogIn() {
        assertThat(logInWhileOrdersFillTheirPool("buggy")).isEqualTo(500);
    }

    @Test
    void aPoolOfItsOwnKeepsLoginsWorking() {
        assertThat(logInWhileOrdersFillTheirPool("fixed")).isEqualTo(204);
    }
}
