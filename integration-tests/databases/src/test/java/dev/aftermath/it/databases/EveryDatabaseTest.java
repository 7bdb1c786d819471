package dev.aftermath.it.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.Call;
import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Sql;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The same faults and the same verdicts on each database, with plain JDBC and with Hibernate. */
@QuarkusTest
@QuarkusTestResource(Databases.class)
class EveryDatabaseTest {
    // Each case tries only the faults that it is about. OrdinaryApplicationTest has the whole menu.
    private static final String LOST = "loses-reply";
    private static final String DEADLOCK = "fails-with:40001";

    record Leg(String database, Shop.Api api) {
        void transact(Shop.Work work) throws SQLException {
            api.transact(database, work);
        }

        int run(String sql) throws SQLException {
            return Sql.run(Databases.pool(database), sql);
        }

        String target() {
            return Databases.target(database);
        }
    }

    private interface Request {
        void make(String id) throws SQLException;
    }

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Explorer explorer;

    static Stream<Arguments> legs() {
        return Databases.among("h2", "h2-tcp", "sqlite", "mariadb", "mysql", "postgres", "postgres-tls")
                .flatMap(database -> Stream.of(Shop.Api.values()).map(api -> Arguments.of(database, api)));
    }

    private static Leg prepared(String database, Shop.Api api) throws SQLException {
        Leg leg = new Leg(database, api);
        if (leg.run("select count(*) from Wallet") == 0) {
            leg.run("insert into Wallet(id, balance) values (1, 1000000)");
            leg.run("create table if not exists audit(note varchar(80))");
        }
        return leg;
    }

    @ParameterizedTest
    @MethodSource("legs")
    void aLostCommitHasCommitted(String database, Shop.Api api) throws SQLException {
        Leg leg = prepared(database, api);
        int balance = leg.run("select balance from Wallet");
        int earlier = effects.of(leg.target()).size();
        faults.target(leg.target()).calls("COMMIT").forFirst(1).losesReply();

        assertThatThrownBy(() -> leg.transact(shop -> shop.debit(10))).isNotNull();

        assertThat(leg.run("select balance from Wallet")).isEqualTo(balance - 10);
        assertThat(effects.of(leg.target()).stream().skip(earlier))
                .extracting(
                        Effect::resource,
                        Effect::kind,
                        Effect::identity,
                        effect -> effect.before().path("balance").asInt(),
                        effect -> effect.after().path("balance").asInt())
                .containsExactly(tuple("wallet", Effect.Kind.UPDATE, "1", balance, balance - 10));
        assertThat(faults.target(leg.target()).calls("UPDATE wallet").traffic().count())
                .isOne();
        assertThat(faults.target(leg.target()).calls("COMMIT").traffic().calls())
                .extracting(Call::status, Call::reachedUpstream)
                .containsExactly(tuple(0, true));
    }

    @ParameterizedTest
    @MethodSource("legs")
    void aCommitThatIsResetHasRolledBack(String database, Shop.Api api) throws SQLException {
        Leg leg = prepared(database, api);
        int balance = leg.run("select balance from Wallet");
        int earlier = effects.of(leg.target()).size();
        faults.target(leg.target()).calls("COMMIT").forFirst(1).diesMidRequest();

        assertThatThrownBy(() -> leg.transact(shop -> shop.debit(10))).isNotNull();

        assertThat(effects.of(leg.target())).hasSize(earlier);
        leg.transact(shop -> shop.debit(1));
        assertThat(leg.run("select balance from Wallet")).isEqualTo(balance - 1);
    }

    @ParameterizedTest
    @MethodSource("legs")
    void aFailedStatementHasItsStateAndLeavesNothing(String database, Shop.Api api) throws SQLException {
        Leg leg = prepared(database, api);
        int balance = leg.run("select balance from Wallet");
        faults.target(leg.target()).calls("INSERT payment").forFirst(1).failsWith("40001");

        assertThat(Stream.iterate(
                        catchThrowable(() -> payOnce(leg, "failed-" + api)), Objects::nonNull, Throwable::getCause))
                .last()
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo("40001"));

        assertThat(leg.run("select balance from Wallet")).isEqualTo(balance);
        payOnce(leg, "failed-" + api);
        assertThat(leg.run("select balance from Wallet")).isEqualTo(balance - 10);
    }

    private static void payOnce(Leg leg, String request) throws SQLException {
        leg.transact(shop -> {
            if (!shop.hasPayment(request)) {
                shop.debit(10);
                shop.addPayment(request);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("legs")
    void s1RetriedDebit(String database, Shop.Api api) throws SQLException {
        Leg leg = prepared(database, api);

        assertFinds("wrong_state", LOST, explore(LOST, id -> leg.transact(shop -> shop.debit(10))));
        explore(LOST, id -> payOnce(leg, id)).assertSafe();
    }

    /** PostgreSQL aborts a transaction at any error. The others roll it back at a deadlock, and then go on in a new one. */
    @ParameterizedTest
    @MethodSource("legs")
    void s7SwallowedError(String database, Shop.Api api) throws SQLException {
        Leg leg = prepared(database, api);

        assertFinds("false_success", DEADLOCK, explore(DEADLOCK, id -> payWithAudit(leg, id, false)));
        explore(DEADLOCK + " fails-with:57014", id -> payWithAudit(leg, id, true))
                .assertSafe();
    }

    private static void payWithAudit(Leg leg, String request, boolean withSavepoint) throws SQLException {
        leg.transact(shop -> {
            if (shop.hasPayment(request)) {
                return;
            }
            shop.addPayment(request);
            Connection connection = shop.connection();
            // Agroal refuses its own savepoint methods in a managed transaction.
            if (withSavepoint) {
                Sql.run(connection, "savepoint optional_part");
            }
            if (catchThrowable(() -> Sql.run(connection, "insert into audit values ('paid')")) != null
                    && withSavepoint) {
                Sql.run(connection, "rollback to savepoint optional_part");
            }
        });
    }

    @ParameterizedTest
    @MethodSource("legs")
    void s12UniqueName(String database, Shop.Api api) throws SQLException {
        Leg leg = prepared(database, api);

        assertFinds("unresolved_outcome", LOST, explore(LOST, id -> leg.transact(shop -> shop.addCustomer(id))));
        explore(LOST, id -> {
                    AtomicBoolean known = new AtomicBoolean();
                    leg.transact(shop -> known.set(shop.hasCustomer(id)));
                    if (!known.get()) {
                        leg.transact(shop -> shop.addCustomer(id));
                    }
                })
                .assertSafe();
    }

    /** Hermitage's P4 at repeatable read. InnoDB lets the update be lost, and PostgreSQL fails the later one. */
    @ParameterizedTest
    @MethodSource("servers")
    void aLostUpdateAtRepeatableRead(String database) throws SQLException {
        Leg leg = prepared(database, Shop.Api.JDBC);
        Exploration exploration = explore("races", id -> {
            try (Connection connection = Databases.pool(database).getConnection()) {
                connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
                connection.setAutoCommit(false);
                Sql.run(
                        connection,
                        "update Wallet set balance = " + (Sql.run(connection, "select balance from Wallet") - 10));
                connection.commit();
            }
        });

        if (database.matches("mariadb|mysql")) {
            assertFinds("race_anomaly", "races", exploration);
        } else {
            exploration.assertSafe();
        }
        explore("races", id -> payOnce(leg, id)).assertSafe();
    }

    /** H2 spins while it waits for another transaction's key, so its thread looks busy. */
    @Test
    void aDoubleClickThatWaitsForAKeyIsNoticedBeforeItsLockTimesOut() throws SQLException {
        Leg leg = prepared("h2", Shop.Api.JDBC);
        leg.run("create table if not exists requests(id varchar(80) primary key)");
        Set<String> states = ConcurrentHashMap.newKeySet();

        explore("overlaps", id -> {
                    try {
                        leg.transact(shop -> Sql.run(shop.connection(), "insert into requests values ('" + id + "')"));
                    } catch (SQLException refused) {
                        states.add(refused.getSQLState());
                    }
                })
                .assertSafe();

        assertThat(states).containsExactly("23505");
    }

    static Stream<String> servers() {
        return Databases.among("h2", "h2-tcp", "mariadb", "mysql", "postgres");
    }

    private Exploration explore(String menu, Request request) {
        return explorer.depth(1)
                .menu(menu.split(" "))
                .allowing("audit")
                .settleWithin(Duration.ofMillis(50))
                .explore(trial ->
                        catchThrowable(() -> request.make(trial.id())) == null ? Claim.SUCCEEDED : Claim.UNKNOWN);
    }

    private static void assertFinds(String kind, String fault, Exploration exploration) {
        assertThat(exploration.gaps()).isEmpty();
        assertThat(exploration.findings()).as("%s", exploration).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(finding.plan()).startsWith(fault);
            assertThat(finding.flaky()).isFalse();
        });
    }
}
