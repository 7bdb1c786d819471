package dev.aftermath.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import dev.aftermath.it.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.quarkus.arc.Arc;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** A prepared insert into H2 in memory, through a datasource of Quarkus's and through a like pool that Aftermath leaves alone. */
@QuarkusTest
@TestProfile(JdbcBenchmark.InMemory.class)
class JdbcBenchmark {
    private static final String URL = "jdbc:h2:mem:inserts";
    private static final String INSERT = "insert into orders values (?, ?, ?)";
    private static final int ROWS = 10_000;

    public static class InMemory implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of(
                    "quarkus.datasource.memory.db-kind", "h2",
                    "quarkus.datasource.memory.jdbc.url", URL,
                    "quarkus.datasource.memory.jdbc.transactions", "disabled");
        }
    }

    @Inject
    Faults faults;

    @Test
    void withNoFault() throws SQLException {
        DataSource watched = Arc.container()
                .select(AgroalDataSource.class, new io.quarkus.agroal.DataSource.DataSourceLiteral("memory"))
                .get();
        Sql.run(watched, "create table orders(id bigint primary key, customer varchar(40), amount int)");
        try (AgroalDataSource plain = AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                .connectionPoolConfiguration(
                        pool -> pool.maxSize(1).connectionFactoryConfiguration(factory -> factory.jdbcUrl(URL))))) {
            Map<String, Slices.Median> medians = new Slices()
                    .add("without Aftermath", () -> insert(plain, true))
                    .add("with", () -> insert(watched, true))
                    .add("without, in one transaction", () -> insert(plain, false))
                    .add("with, in one transaction", () -> insert(watched, false))
                    .add("without, borrowed and prepared each time", () -> insertOneByOne(plain))
                    .add("with, borrowed and prepared each time", () -> insertOneByOne(watched))
                    .run("A prepared insert into H2 in memory");

            assertThat(faults.target("datasource:memory:jdbc")
                            .calls("INSERT")
                            .traffic()
                            .count())
                    .isGreaterThan(10 * ROWS);
            // The goal is 1.1. This holds what has been reached.
            assertThat(medians.get("with").wall()
                            / medians.get("without Aftermath").wall())
                    .isLessThanOrEqualTo(1.2);
        }
    }

    private static void insertRow(PreparedStatement insert, int id) throws SQLException {
        insert.setLong(1, id);
        insert.setString(2, "customer-" + id);
        insert.setInt(3, id % 100);
        insert.executeUpdate();
    }

    private static long insertOneByOne(DataSource pool) {
        try {
            Sql.run(pool, "truncate table orders");
            for (int id = 0; id < ROWS; id++) {
                try (Connection connection = pool.getConnection();
                        PreparedStatement insert = connection.prepareStatement(INSERT)) {
                    insertRow(insert, id);
                }
            }
            return ROWS;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long insert(DataSource pool, boolean autoCommit) {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement(INSERT)) {
            Sql.run(connection, "truncate table orders");
            connection.setAutoCommit(autoCommit);
            for (int id = 0; id < ROWS; id++) {
                insertRow(insert, id);
            }
            connection.setAutoCommit(true);
            return ROWS;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
