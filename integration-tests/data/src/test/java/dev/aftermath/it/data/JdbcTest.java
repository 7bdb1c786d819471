package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Sql;
import dev.aftermath.quarkus.Cleanups;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(JvmServers.class)
class JdbcTest {
    @Inject
    Faults faults;

    @Inject
    Cleanups cleanups;

    @Inject
    AgroalDataSource h2;

    @Inject
    @DataSource("impatient")
    Instance<AgroalDataSource> impatient;

    @Inject
    @DataSource("fleeting")
    AgroalDataSource fleeting;

    @Inject
    @DataSource("file")
    AgroalDataSource file;

    @Inject
    @DataSource("memory")
    AgroalDataSource memory;

    @Inject
    Explorer explorer;

    @ParameterizedTest
    @ValueSource(strings = {"file", "memory", "<default>"})
    void aWriteToADatabaseWithNoCallsIsAGapAndAReadIsNot(String name) throws SQLException {
        AgroalDataSource database = Map.of("file", file, "memory", memory).getOrDefault(name, h2);
        String target = "datasource:" + name + ":jdbc";
        Sql.run(database, "create table if not exists visits(n int)");
        Explorer brief = explorer.depth(1).menu("exhausts-pool").settleWithin(Duration.ZERO);

        for (String read : List.of(
                "select count(*) from visits",
                "/* all */ select 1",
                "with seen as (select n from visits) select count(*) from seen")) {
            brief.explore(running(database, read)).assertSafe();
        }
        Explorer.Operation write = running(database, "insert into visits values (1)");
        assertThat(brief.explore(write).gaps())
                .singleElement()
                .asString()
                .contains(target, "allowing(\"" + target + "\")");
        brief.allowing(target).explore(write).assertSafe();
    }

    private static Explorer.Operation running(AgroalDataSource database, String sql) {
        return trial -> catchThrowable(() -> Sql.run(database, sql)) == null ? Claim.SUCCEEDED : Claim.UNKNOWN;
    }

    @Test
    void anOutageHasStruckOnlyOnceTheDriverHasTriedToConnect() {
        cleanups.run();
        try (ActiveFault outage = faults.target(javax.sql.DataSource.class).unavailable()) {
            assertThat(((FaultWindow) outage).verdict().message()).contains("never struck: no call reached the target");

            assertThatThrownBy(() -> Sql.run(h2, "select 1")).isInstanceOf(SQLException.class);
            assertThat(outage.strikes()).isPositive();
        }
    }

    @Test
    void anOutageStrikesAPooledConnectionOnlyWhenItIsUsed() throws SQLException {
        Sql.run(h2, "select 1");
        try (ActiveFault outage = faults.target(javax.sql.DataSource.class).unavailable()) {
            assertThat(outage.strikes()).isZero();

            assertThatThrownBy(() -> Sql.run(h2, "select 1")).isInstanceOf(SQLException.class);
            assertThat(outage.strikes()).isPositive();
        }
    }

    @Test
    void aDatabaseThatLivesOnlyWhileItHasAConnectionOutlivesTheCleanUp() throws SQLException {
        Sql.run(fleeting, "create table notes as select 7");

        cleanups.run();

        assertThat(Sql.run(fleeting, "select * from notes")).isEqualTo(7);
    }

    @Test
    void h2OverTcp() {
        new Drill(faults.target(impatient), () -> Sql.run(impatient.get(), "select 1")).run("Connection is broken");
    }

    @Test
    void aDevServiceIsATargetAndNamedDatasourcesFailApart() throws SQLException {
        try (ActiveFault resets = faults.target(javax.sql.DataSource.class).diesMidRequest()) {
            assertThatThrownBy(() -> Sql.run(h2, "select 1")).isInstanceOf(SQLException.class);
            assertThat(Sql.run(impatient.get(), "select 2")).isEqualTo(2);
        }
        assertThat(Sql.run(h2, "select 1")).isEqualTo(1);
    }

    @Test
    void aDatabaseWithNoSocketSaysSo() {
        assertThatThrownBy(() -> faults.target(AgroalDataSource.class, new DataSource.DataSourceLiteral("file")))
                .hasMessage(
                        "datasource:file:jdbc has no proxy: it is a database with no socket to break. Use faults.pool(DataSource.class).exhausted(), or a database server for tests.");
    }
}
