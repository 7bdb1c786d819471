package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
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
import org.junit.jupiter.api.Test;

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
}
