package dev.aftermath.it;

import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.faulttolerance.api.Guard;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.ChronoUnit;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Upstream.class)
class LifecycleTest {

    @Inject
    Faults faults;

    @Inject
    AgroalDataSource orders;

    @Inject
    @DataSource("scratch")
    AgroalDataSource scratch;

    @Test
    void aHangMeetsTheTimeoutAndTheNextRequestSucceeds() {
        try (ActiveFault hang = faults.target(InventoryClient.class).hangs()) {
            when().post("/orders").then().statusCode(503);
            assertThat(hang.strikes()).isEqualTo(1);
        }
        when().post("/orders").then().statusCode(201);
    }

    @RepeatedTest(2)
    void withoutCleanupLeavesTheBreakerOpenUntilTheTestEnds() {
        try (ActiveFault outage =
                faults.target(InventoryClient.class).http().respondsWith(500).withoutCleanup()) {
            when().post("/orders").then().statusCode(503);
        }
        when().post("/orders").then().statusCode(503);
        assertThat(faults.target(InventoryClient.class).traffic().count()).isEqualTo(1);
    }

    @Test
    void theEndOfAFaultClosesABreakerThatWasMadeInCodeAndHasNoName() {
        Guard guard = Guard.create()
                .withCircuitBreaker()
                .requestVolumeThreshold(1)
                .delay(1, ChronoUnit.HOURS)
                .done()
                .build();
        Runnable order = () -> guard.get(() -> when().post("/orders").then().statusCode(201), Object.class);
        try (ActiveFault outage = faults.target(InventoryClient.class).unavailable()) {
            assertThatThrownBy(order::run).hasMessageContaining("503");
            assertThatThrownBy(order::run).isInstanceOf(CircuitBreakerOpenException.class);
        }
        order.run();
    }

    @RepeatedTest(2)
    void aFaultLeftOpenEndsWithItsTest() {
        when().post("/orders").then().statusCode(201);
        faults.target(InventoryClient.class).unavailable();
        when().post("/orders").then().statusCode(503);
    }

    @Test
    void theEndOfAFaultFlushesPoolsButKeepsADatabaseInMemory() throws SQLException {
        Connection pooled = physical(orders);
        execute(scratch, "create table kept(id)");
        try (ActiveFault outage = faults.target(InventoryClient.class).unavailable()) {
            when().post("/orders").then().statusCode(503);
            assertThat(physical(orders)).isSameAs(pooled);
        }
        assertThat(physical(orders)).isNotSameAs(pooled);
        execute(scratch, "drop table kept");
    }

    private static Connection physical(AgroalDataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return connection.unwrap(Connection.class);
        }
    }

    private static void execute(AgroalDataSource pool, String sql) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
