package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Effects;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class PostgresEffectsTest extends OnPostgres {

    private static final String SCHEMA = """
            drop schema if exists "Bank" cascade;
            create schema "Bank";
            create table "Bank".wallets(id int primary key, amount int);
            create table "Bank".cards(id int primary key, wallet int references "Bank".wallets on delete cascade, amount int);
            create table "Bank"."Orders"(id int primary key, amount int);
            create table "Bank".journal(id serial primary key, amount int);
            create table "Bank".parts(id int primary key, amount int) partition by range (id);
            create table "Bank".parts_low partition of "Bank".parts for values from (0) to (10);
            create table "Bank".parts_high partition of "Bank".parts for values from (10) to (20);
            create function "Bank".debit(n int) returns int language sql
              as 'update "Bank".wallets set amount = amount - n returning amount';
            create function "Bank".log() returns trigger language plpgsql
              as 'begin insert into "Bank".journal(amount) values (new.amount); return new; end';
            create trigger logged after update on "Bank"."Orders" for each row execute function "Bank".log();
            insert into "Bank".wallets values (1, 10);
            insert into "Bank".cards values (1, 1, 5);
            insert into "Bank"."Orders" values (1, 2);
            insert into "Bank".parts values (1, 4)""";

    private static final String OBJECTS = "select (select count(*) from pg_class) + (select count(*) from pg_proc)"
            + " + (select count(*) from pg_trigger) + (select count(*) from pg_namespace)"
            + " + (select count(*) from pg_replication_slots) + (select count(*) from pg_publication)";

    @Inject
    Effects effects;

    @Inject
    Pool reactive;

    @Inject
    @DataSource("tenant")
    AgroalDataSource tenant;

    @BeforeEach
    void createSchema() throws SQLException {
        Sql.run(validated, SCHEMA);
    }

    static Stream<Arguments> statements() {
        Map<String, List<String>> changes = Map.of(
                "update \"Bank\".wallets set amount = 9", List.of("UPDATE Bank.wallets 10>9"),
                "update \"Bank\".wallets set amount = amount", List.of("UPDATE Bank.wallets 10>10"),
                "select \"Bank\".debit(3)", List.of("UPDATE Bank.wallets 10>7"),
                "update \"Bank\".\"Orders\" set amount = 3",
                        List.of("UPDATE Bank.Orders 2>3", "CREATE Bank.journal >3"),
                "delete from \"Bank\".wallets", List.of("CANCEL Bank.wallets 10>", "CANCEL Bank.cards 5>"),
                "insert into \"Bank\".parts values (11, 6)", List.of("CREATE Bank.parts >6"),
                "update \"Bank\".parts_low set amount = 5", List.of("UPDATE Bank.parts 4>5"));
        return Stream.of("jdbc", "reactive")
                .flatMap(driver -> changes.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(each -> Arguments.of(driver, each.getKey(), each.getValue())));
    }

    @ParameterizedTest
    @MethodSource("statements")
    void rowsHaveABeforeAndAnAfter(String driver, String sql, List<String> changes) throws SQLException {
        int objects = Sql.run(validated, OBJECTS);

        if (driver.equals("jdbc")) {
            Sql.run(pool, sql);
        } else {
            reactive.withTransaction(connection -> connection.preparedQuery(sql).execute())
                    .await()
                    .atMost(Drill.PATIENCE);
        }

        assertThat(Changes.of(effects.of("datasource:<default>:" + driver), "/amount"))
                .containsExactlyInAnyOrderElementsOf(changes);
        assertThat(Sql.run(validated, OBJECTS)).as("objects in the database").isEqualTo(objects);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT Orders", "INSERT orders", "INSERT Bank.Orders"})
    void aFaultFindsAQuotedAndQualifiedTable(String calls) throws SQLException {
        database.calls(calls).failsWith("40001");

        Sql.run(pool, "insert into \"Bank\".wallets values (2, 2)");
        assertThatThrownBy(() -> Sql.run(pool, "insert into \"Bank\".\"Orders\" values (2, 2)"))
                .isInstanceOf(SQLException.class);

        assertThat(Changes.of(effects.of("datasource:<default>:jdbc"), "/amount"))
                .containsExactly("CREATE Bank.wallets >2");
    }

    @Test
    void rowSecurityIsNotTakenForNoEffect() throws SQLException {
        Sql.run(validated, StoreExplorationTest.TENANT + """
                grant usage on schema "Bank" to tenant;
                grant all on "Bank".cards, "Bank".wallets to tenant;
                alter table "Bank".wallets enable row level security;
                create policy own on "Bank".wallets using (id::text = current_setting('app.wallet', true))""");

        Sql.run(tenant, "update \"Bank\".cards set amount = 1");
        assertThat(effects.of("datasource:tenant:jdbc")).hasSize(1);
        Sql.run(tenant, "set app.wallet = '1'; update \"Bank\".wallets set amount = 1");

        assertThatThrownBy(() -> effects.of("datasource:tenant:jdbc"))
                .hasMessageContaining("can't be told")
                .hasMessageContaining("row security");
    }
}
