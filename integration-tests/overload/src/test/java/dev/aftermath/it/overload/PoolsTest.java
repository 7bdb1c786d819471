package dev.aftermath.it.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Finding;
import dev.aftermath.quarkus.client.agroal.AgroalCleanup;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration;
import io.quarkus.agroal.DataSource.DataSourceLiteral;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class PoolsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Inject
    Faults faults;

    @Inject
    Explorer explorer;

    @Inject
    Guarded guarded;

    @Inject
    AgroalDataSource orders;

    @Inject
    @io.quarkus.agroal.DataSource("audit")
    DataSource audit;

    @Inject
    @io.quarkus.agroal.DataSource("unpooled")
    DataSource unpooled;

    @Inject
    ExecutorService workers;

    @Test
    void anExhaustedPoolTimesOutUntilTheFaultEnds() throws SQLException {
        try (ActiveFault full = faults.pool(DataSource.class).exhausted()) {
            assertThatThrownBy(orders::getConnection).hasMessage("Sorry, acquisition timeout!");
            assertThat(full.strikes()).isEqualTo(1);
        }
        assertLends(orders, 3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void faultsThatEndInAnyOrderServeTheRequestThatWaitsAndTheNext(boolean poolLast) throws SQLException {
        ActiveFault other = struckFault();
        ActiveFault full = faults.pool(DataSource.class).exhausted();
        CompletableFuture<Void> waiting = waitingRequest();

        (poolLast ? other : full).close();
        (poolLast ? full : other).close();

        assertThat(waiting).succeedsWithin(PATIENCE);
        assertLends(orders, 3);
    }

    @Test
    void theEndOfAFaultStrandsNoRequestThatWaitsForTheApplicationsOwnConnections() throws SQLException {
        CompletableFuture<Void> waiting;
        try (Connection first = orders.getConnection();
                Connection second = orders.getConnection();
                Connection third = orders.getConnection()) {
            waiting = waitingRequest();
            struckFault().close();
        }
        assertThat(waiting).succeedsWithin(PATIENCE);
    }

    @Test
    void aPoolThatIsFullOfIdleConnectionsIsFlushedWhateverItsMinimum() throws SQLException {
        AgroalConnectionPoolConfiguration pool = orders.getConfiguration().connectionPoolConfiguration();
        pool.setMinSize(3);
        try {
            assertLends(orders, 3);
            Connection idle;
            try (Connection borrowed = orders.getConnection()) {
                idle = borrowed.unwrap(Connection.class);
            }

            AgroalCleanup.closeIdle(orders);

            assertThat(idle.isClosed()).isTrue();
            assertThat(pool.minSize()).isEqualTo(3);
        } finally {
            pool.setMinSize(0);
        }
    }

    private ActiveFault struckFault() {
        ActiveFault busy = faults.workerPool().exhausted();
        workers.execute(() -> {});
        return busy;
    }

    /** Returns when a request waits for one of the default pool's connections, which it does for over a minute. */
    private CompletableFuture<Void> waitingRequest() {
        AgroalConnectionPoolConfiguration pool = orders.getConfiguration().connectionPoolConfiguration();
        Duration usual = pool.acquisitionTimeout();
        pool.setAcquisitionTimeout(PATIENCE.multipliedBy(3));
        CompletableFuture<Void> served = new CompletableFuture<>();
        Thread request = new Thread(() -> {
            try {
                assertLends(orders, 1);
                served.complete(null);
            } catch (SQLException e) {
                served.completeExceptionally(e);
            }
        });
        request.start();
        while (request.getState() != Thread.State.TIMED_WAITING && request.isAlive()) {
            Thread.onSpinWait();
        }
        pool.setAcquisitionTimeout(usual);
        return served;
    }

    @Test
    void aHealthCheckThatWaitsForAConnectionIsAStrike() {
        ActiveFault full = faults.pool(DataSource.class).exhausted();

        assertThatThrownBy(() -> orders.isHealthy(false)).hasMessage("Sorry, acquisition timeout!");
        assertThat(full.strikes()).isEqualTo(1);
    }

    @Test
    void aDatasourceWithNoPoolingHasItsLimitToo() {
        ActiveFault full = faults.pool("datasource:unpooled:pool").exhausted();

        assertThatThrownBy(unpooled::getConnection).hasMessage("Sorry, acquisition timeout!");
        assertThat(full.strikes()).isEqualTo(1);
    }

    @Test
    void aFlushClosesIdleConnectionsAndSparesOneInUseAndThePoolsMetrics() throws SQLException {
        orders.getConfiguration().setMetricsEnabled(true);
        try (Connection held = orders.getConnection()) {
            Connection idle;
            try (Connection borrowed = orders.getConnection()) {
                idle = borrowed.unwrap(Connection.class);
            }

            AgroalCleanup.closeIdle(orders);

            assertThat(idle.isClosed()).isTrue();
            assertThat(held.isValid(5)).isTrue();
            assertThat(orders.getMetrics().acquireCount()).isEqualTo(2);
        } finally {
            orders.getConfiguration().setMetricsEnabled(false);
        }
    }

    @Test
    void aNamedPoolIsExhaustedAlone() throws SQLException {
        ActiveFault full =
                faults.pool(DataSource.class, new DataSourceLiteral("audit")).exhausted();
        assertLends(orders, 3);
        assertThat(full.strikes()).isZero();
        assertThatThrownBy(audit::getConnection).hasMessage("Sorry, acquisition timeout!");
    }

    @Test
    void theTestsOwnTransactionDoesNotKeepThePoolFromFilling() {
        QuarkusTransaction.requiringNew().run(() -> {
            faults.pool(AgroalDataSource.class).exhausted();
            assertThatThrownBy(orders::getConnection).hasMessage("Sorry, acquisition timeout!");
        });
    }

    @Test
    void aPoolThatNothingAskedForFailsTheTestAndIsGivenBack(TestInfo test) throws SQLException {
        faults.pool("datasource:audit:pool").exhausted();
        assertThat(guarded.endOf(test))
                .isInstanceOf(AssertionError.class)
                .hasMessage(
                        "The fault 'exhausts-pool' on datasource:audit:pool never struck: nothing asked the pool for a connection while it was exhausted. Check that the code under test uses this datasource after the fault is applied, and not a mock, a cache or a connection that it already has.");
        assertLends(audit, 2);
    }

    @Test
    void anInterruptedTestGivesEverythingBack(TestInfo test) throws Exception {
        faults.pool(DataSource.class).exhausted();
        faults.workerPool().exhausted();
        Thread.currentThread().interrupt();
        guarded.endOf(test);
        assertThat(Thread.interrupted()).isTrue();

        assertLends(orders, 3);
        assertThat(workers.submit(() -> "ran").get(30, TimeUnit.SECONDS)).isEqualTo("ran");
    }

    @Test
    void aPoolThatCantBeFilledIsRefusedAndLeftWhole() throws SQLException {
        try (Connection held = orders.getConnection()) {
            assertThatThrownBy(faults.pool(DataSource.class)::exhausted)
                    .hasMessage(
                            "Can't apply 'exhausts-pool' to datasource:<default>:pool: only 2 of its 3 connections could be borrowed (Sorry, acquisition timeout!). Check that the database takes that many, and that the test holds none.");
            assertLends(orders, 2);
        }
    }

    @Test
    void whatIsNoPoolIsRefusedWithThoseThatAre() {
        assertThatThrownBy(() -> faults.pool(String.class))
                .hasMessage(
                        "java.lang.String is not a pool. The pools are: datasource:<default>:pool, datasource:audit:pool, datasource:unpooled:pool.");
    }

    @Test
    void aTaskWaitsForAWorkerUntilTheFaultEnds() {
        CompletableFuture<String> waiting;
        try (ActiveFault busy = faults.workerPool().exhausted()) {
            waiting = CompletableFuture.supplyAsync(() -> "ran", workers);
            workers.execute(() -> {});
            busy.awaitStrikes(2, PATIENCE);
            assertThatThrownBy(() -> busy.awaitStrikes(3, Duration.ofMillis(1)))
                    .hasMessage(
                            "Waited 1 ms for 3 strikes. The fault 'exhausts-workers' on worker-pool struck 2 times.");
            assertThat(waiting).failsWithin(Duration.ofMillis(300)).withThrowableOfType(TimeoutException.class);
            assertThatThrownBy(faults.workerPool()::exhausted)
                    .hasMessage("'exhausts-workers' is already applied to worker-pool. Close that fault first.");
        }
        assertThat(waiting).succeedsWithin(PATIENCE).isEqualTo("ran");
    }

    @Test
    void workersThatNothingAskedForFailTheTest(TestInfo test) {
        faults.workerPool().exhausted();
        assertThat(guarded.endOf(test))
                .hasMessageStartingWith(
                        "The fault 'exhausts-workers' on worker-pool never struck: nothing asked for a worker thread while all were taken.");
    }

    @Test
    void theExplorerExhaustsThePoolAtEachRequestForAConnection() {
        Explorer.Operation orderThenAudit = trial -> {
            try {
                assertLends(orders, 1);
            } catch (SQLException full) {
                return Claim.FAILED;
            }
            assertLends(audit, 1);
            return Claim.SUCCEEDED;
        };
        String plan = "exhausts-pool on datasource:audit:pool ACQUIRE #1";

        Exploration all = explorer.menu("exhausts-pool", "resets").explore(orderThenAudit);
        assertThat(all.trials()).isEqualTo(3);
        assertThat(all.complete()).isTrue();
        assertThat(all.findings()).extracting(Finding::plan).containsExactly(plan);
        assertThatThrownBy(explorer.only(plan).explore(orderThenAudit)::assertSafe)
                .hasMessageContaining("Sorry, acquisition timeout!");
    }

    @Test
    void theExplorerRefusesWhatCantActOnACall() {
        assertThatThrownBy(() -> explorer.menu("fills-disk"))
                .hasMessageStartingWith("'fills-disk' is not an action on one call");
        assertThatThrownBy(() -> explorer.menu("resets then exhausts-pool"))
                .hasMessageEndingWith("Give them as separate items.");
        assertThatThrownBy(() -> explorer.only("resets on datasource:audit:pool ACQUIRE #1"))
                .hasMessageStartingWith("'resets' can't act on datasource:audit:pool ACQUIRE #1.");
    }

    private static void assertLends(DataSource pool, int connections) throws SQLException {
        if (connections > 0) {
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.isValid(5)).isTrue();
                assertLends(pool, connections - 1);
            }
        }
    }
}
