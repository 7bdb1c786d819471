package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.redis.client.RedisClientName;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Explorations of real stores. It must not inject {@code Effects}. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class StoreExplorationTest extends OnPostgres {

    static final String TENANT =
            "do 'begin create role tenant login password ''hunter2''; exception when duplicate_object then null; end';";

    @Inject
    Explorer explorer;

    @Inject
    @DataSource("tenant")
    AgroalDataSource tenant;

    @Inject
    @DataSource("far")
    AgroalDataSource far;

    @Inject
    RedisDataSource redis;

    @Inject
    @RedisClientName("far")
    RedisDataSource farRedis;

    @ConfigProperty(name = "app.far-kafka")
    String farKafka;

    @ConfigProperty(name = "servers.kafka")
    String broker;

    @BeforeEach
    void createTables() throws SQLException {
        Sql.run(validated, TENANT + """
                drop table if exists purses, debits, credits;
                create table purses(id int primary key, amount int, api_token text, note text);
                create table debits(ref text);
                create table credits(ref text);
                insert into purses values (1, 1000, 'old', 'old');
                grant all on purses to tenant""");
    }

    private Explorer brief(String fault) {
        return explorer.depth(1).menu(fault).settleWithin(Duration.ZERO);
    }

    private static Claim honestly(Callable<?> work) {
        try {
            work.call();
            return Claim.SUCCEEDED;
        } catch (Exception failure) {
            return Claim.UNKNOWN;
        }
    }

    private static void assertRefused(Exploration exploration, String target) {
        assertThat(exploration.gaps())
                .singleElement()
                .asString()
                .contains(
                        " to " + target + ", since store.test is another host",
                        "Use a server on localhost or a Dev Service, or allow it with quarkus.aftermath.real-writes="
                                + target);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert into debits values ('a')",
                "begin; insert into debits values ('a'); commit",
                "select 1; insert into debits values ('a')",
                "with made as (insert into debits values ('a') returning 1) select * from made",
                "do 'begin insert into debits values (''a''); end'",
                "select note_debit()",
                "truncate purses",
                "drop table purses"
            })
    void aWriteToPostgresOnAnotherHostIsRefused(String sql) throws SQLException {
        Sql.run(
                validated,
                "create or replace function note_debit() returns int language sql as 'insert into debits values (''a'') returning 1'");

        Exploration exploration = brief("resets").explore(trial -> honestly(() -> Sql.run(far, sql)));

        assertThat(Sql.run(validated, "select count(*) from debits")).isZero();
        assertThat(Sql.run(validated, "select count(*) from purses")).isOne();
        assertRefused(exploration, "datasource:far:jdbc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "APPEND", "MULTI", "EVAL"})
    void aWriteToRedisOnAnotherHostIsRefused(String command) {
        String key = "far-" + command;

        Exploration exploration = brief("resets")
                .explore(trial -> honestly(() -> switch (command) {
                    case "MULTI" ->
                        farRedis.withTransaction(
                                transaction -> transaction.value(Long.class).incr(key));
                    case "EVAL" -> farRedis.execute(command, "return redis.call('INCR', KEYS[1])", "1", key);
                    default -> farRedis.execute(command, key, "1");
                }));

        assertThat(redis.key().exists(key)).isFalse();
        assertRefused(exploration, "redis:far");
    }

    @Test
    void readsOnAnotherHostPass() {
        brief("fails-with:57014")
                .targets("datasource:far:jdbc")
                .explore(trial -> honestly(() -> {
                    farRedis.key().exists("a");
                    try (Connection connection = far.getConnection()) {
                        connection.setAutoCommit(false);
                        int purses = Sql.run(connection, "select count(*) from purses");
                        connection.commit();
                        return purses;
                    }
                }))
                .assertSafe();
    }

    /** A producer retries for minutes, and closing it waits for that. */
    @Test
    void aRecordForKafkaOnAnotherHostIsRefusedForGood() {
        Map<String, Object> config = Map.of("bootstrap.servers", farKafka, "compression.type", "gzip");
        Exploration exploration;
        try (Producer<String, String> producer =
                new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            exploration = brief("resets")
                    .explore(trial -> honestly(() -> producer.send(new ProducerRecord<>("far", "paid ".repeat(50)))
                            .get(3, TimeUnit.SECONDS)));
        }

        assertThat(Broker.values(broker, "far")).isEmpty();
        assertRefused(exploration, "custom:far-kafka");
    }

    @Test
    void checksAndTheReportSeeTheRowsButTheReportNoSecret() throws IOException {
        List<List<String>> seen = new ArrayList<>();

        Exploration exploration = brief("loses-reply")
                .check("debits", trial -> seen.add(Changes.of(trial.effects(), "/amount")))
                .explore(
                        trial -> honestly(
                                () -> Sql.run(
                                        pool,
                                        "update purses set amount = amount - 10, api_token = 'hush' || amount, note = 'sk_live_hush ' || amount")));

        assertThat(seen.get(0)).containsExactly("UPDATE purses 1000>990");
        assertThat(exploration.findings()).extracting(Finding::kind).contains("wrong_state");
        assertThat(Files.readString(exploration.report().resolveSibling("report.json")))
                .containsPattern("Updated purses for 1: .*amount \\d+ to \\d+")
                .doesNotContain("hush");
        assertThat(Files.readString(exploration.report())).doesNotContain("hush");
    }

    @Test
    void aPlanThatCountsCommandsReplays() {
        Exploration replay = explorer.settleWithin(Duration.ZERO)
                .only("resets on datasource:<default>:jdbc INSERT #2")
                .explore(trial -> honestly(() -> Sql.run(pool, "insert into debits values ('" + trial.id() + "')")
                        + Sql.run(pool, "insert into credits values ('" + trial.id() + "')")));

        assertThat(replay.gaps()).isEmpty();
        assertThat(replay.findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("duplicate_effect", "debits");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLockThatIsLeftOverMustRunOut(boolean expires) {
        Exploration exploration = brief("resets")
                .explore(trial -> honestly(() -> {
                    String lock = "lock:" + trial.id();
                    Objects.requireNonNull(
                            expires
                                    ? redis.execute("SET", lock, "1", "NX", "EX", "600")
                                    : redis.execute("SET", lock, "1", "NX"));
                    redis.execute("SET", "done:" + trial.id(), "1");
                    return redis.execute("DEL", lock);
                }));

        assertThat(exploration.gaps()).isEmpty();
        assertThat(exploration.findings().isEmpty()).as("%s", exploration).isEqualTo(expires);
    }

    @Test
    void aftermathHasASessionOnlyWhileItExplores() throws SQLException {
        Callable<Integer> sessions =
                () -> Sql.run(validated, "select count(*) from pg_stat_activity where usename = 'tenant'");
        AtomicInteger most = new AtomicInteger();
        brief("fails-with:40001")
                .check("counts", trial -> honestly(() -> most.accumulateAndGet(sessions.call(), Math::max)))
                .explore(trial -> honestly(() -> Sql.run(tenant, "update purses set amount = amount - 1")));
        assertThat(most).hasValueGreaterThan(1);

        Sql.run(tenant, "update purses set amount = 0");

        Drill.eventually(() -> assertThat(sessions.call()).isOne());
    }
}
