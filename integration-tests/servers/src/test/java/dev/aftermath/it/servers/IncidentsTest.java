package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Target;
import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Sql;
import dev.aftermath.quarkus.client.agroal.AgroalCleanup;
import io.agroal.api.AgroalDataSource;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test shows a bug that was reported in public, and then its fix under the same fault. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class IncidentsTest extends OnPostgres {
    private static final int POOLED = 3;

    @Inject
    Explorer explorer;

    @ConfigProperty(name = "servers.kafka")
    String broker;

    @ConfigProperty(name = "kafka.bootstrap.servers")
    String bootstrap;

    @BeforeEach
    void createTables() throws SQLException {
        Sql.run(
                validated,
                "create table if not exists purchases(id text primary key, ref text); create table if not exists outbox(ref text)");
    }

    private void insert(String id, String ref) {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert =
                        connection.prepareStatement("insert into purchases values (?, ?) on conflict do nothing")) {
            insert.setString(1, id);
            insert.setString(2, ref);
            insert.execute();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Claim purchase(String ref, Supplier<String> ids) {
        for (int attempt = 0; attempt < 2; attempt++) {
            if (catchThrowable(() -> QuarkusTransaction.requiringNew().run(() -> insert(ids.get(), ref))) == null) {
                return Claim.SUCCEEDED;
            }
        }
        return Claim.UNKNOWN;
    }

    private int rows(String ref) throws SQLException {
        return Sql.run(validated, "select count(*) from purchases where ref = '" + ref + "'");
    }

    @Test
    void aTransactionIsRerunThoughItHadCommitted() throws SQLException {
        database.calls("COMMIT").every(2).losesReply();
        assertThat(purchase("fresh-id", () -> UUID.randomUUID().toString())).isEqualTo(Claim.SUCCEEDED);
        assertThat(purchase("stable-id", () -> "stable-id")).isEqualTo(Claim.SUCCEEDED);
        assertThat(List.of(rows("fresh-id"), rows("stable-id"))).containsExactly(2, 1);
    }

    @Test
    void theExplorerFindsTheRerunAndPassesTheFix() {
        assertThat(explorer.depth(1)
                        .explore(trial ->
                                purchase(trial.id(), () -> UUID.randomUUID().toString()))
                        .findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo("duplicate_effect");
                    assertThat(finding.plan()).isEqualTo("loses-reply on datasource:<default>:jdbc COMMIT #1");
                });
        explorer.depth(1).explore(trial -> purchase(trial.id(), trial::id)).assertSafe();
    }

    @Test
    void anEventGoesOutThoughTheDatabaseRolledBack() throws Exception {
        try (Producer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", bootstrap), new StringSerializer(), new StringSerializer())) {
            Function<String, Callable<?>> directly = ref ->
                    () -> producer.send(new ProducerRecord<>("purchases", ref)).get();
            Function<String, Callable<?>> byOutbox =
                    ref -> () -> Sql.run(pool, "insert into outbox values ('" + ref + "')");
            BiConsumer<String, Function<String, Callable<?>>> buy =
                    (ref, announce) -> QuarkusTransaction.requiringNew().call(() -> {
                        insert(ref, ref);
                        return announce.apply(ref).call();
                    });

            database.calls("COMMIT").forFirst(2).failsWith("40001");
            assertThatThrownBy(() -> buy.accept("direct", directly)).hasStackTraceContaining("RollbackException");
            assertThatThrownBy(() -> buy.accept("outbox-failed", byOutbox))
                    .hasStackTraceContaining("RollbackException");
            buy.accept("outbox-committed", byOutbox);
            try (Connection connection = pool.getConnection();
                    var relay = connection.createStatement();
                    var events = relay.executeQuery("select ref from outbox")) {
                while (events.next()) {
                    directly.apply(events.getString(1)).call();
                }
            }
        }
        assertThat(List.of(rows("direct"), rows("outbox-failed"), rows("outbox-committed")))
                .containsExactly(0, 0, 1);
        assertThat(Broker.values(broker, "purchases")).containsExactly("direct", "outbox-committed");
    }

    private static void fill(AgroalDataSource dataSource) throws SQLException {
        AgroalCleanup.closeIdle(dataSource);
        List<Connection> borrowed = new ArrayList<>();
        while (borrowed.size() < POOLED) {
            borrowed.add(dataSource.getConnection());
        }
        for (Connection connection : borrowed) {
            connection.close();
        }
    }

    private static int failuresBeforeSuccess(AgroalDataSource dataSource, Runnable onFailure) {
        int failures = 0;
        for (; failures <= POOLED && catchThrowable(() -> Sql.run(dataSource, "select 1")) != null; failures++) {
            onFailure.run();
        }
        return failures;
    }

    /** One request meets the outage, and the other connections lie idle meanwhile. */
    private static void outlastAnOutage(AgroalDataSource dataSource, Target target) throws SQLException {
        fill(dataSource);
        try (Connection inUse = dataSource.getConnection();
                ActiveFault outage = target.unavailable().withoutCleanup()) {
            assertThatThrownBy(() -> Sql.run(inUse, "select 1")).isInstanceOf(SQLException.class);
        }
    }

    @Test
    void deadConnectionsFillThePoolAfterAnOutage() throws SQLException {
        outlastAnOutage(pool, database);
        outlastAnOutage(validated, faults.target("datasource:validated:jdbc"));

        assertThat(failuresBeforeSuccess(pool, () -> {})).isEqualTo(POOLED - 1);
        assertThat(failuresBeforeSuccess(validated, () -> {})).isZero();
    }

    @Test
    void aSilentFailoverCostsATimeOutForEachPooledConnection() throws SQLException {
        fill(impatient);
        try (ActiveFault failover = faults.target("datasource:impatient:jdbc").silencesOpenConnections()) {
            assertThat(failuresBeforeSuccess(impatient, () -> {})).isEqualTo(POOLED);
        }
        fill(impatient);
        try (ActiveFault failover = faults.target("datasource:impatient:jdbc").silencesOpenConnections()) {
            assertThat(failuresBeforeSuccess(impatient, () -> AgroalCleanup.closeIdle(impatient)))
                    .isEqualTo(1);
        }
    }
}
