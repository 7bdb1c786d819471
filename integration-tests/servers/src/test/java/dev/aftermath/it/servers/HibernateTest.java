package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Finding;
import dev.aftermath.it.servers.archive.Archive;
import dev.aftermath.it.servers.archive.Receipts;
import dev.aftermath.it.servers.shop.Item;
import dev.aftermath.it.servers.shop.Items;
import dev.aftermath.it.servers.shop.ReactiveItems;
import dev.aftermath.it.support.Drill;
import io.quarkus.hibernate.orm.PersistenceUnit;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.vertx.VertxContextSupport;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.hibernate.reactive.mutiny.Mutiny;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class HibernateTest {
    private static final Duration TIME_OUT = Duration.ofSeconds(3);

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Items items;

    @Inject
    Receipts receipts;

    @Inject
    Archive archive;

    @Inject
    ReactiveItems reactiveItems;

    @Inject
    Pool pool;

    @Inject
    @ReactiveDataSource("events")
    Instance<Pool> events;

    @Test
    void aPanacheRepositoryOfANamedUnit() {
        new Drill(
                        faults.target(Receipts.class),
                        () -> QuarkusTransaction.requiringNew().run(receipts::count))
                .run("SocketTimeoutException");
        faults.target(EntityManager.class, new PersistenceUnit.PersistenceUnitLiteral("archive"))
                .calls("SELECT")
                .failsWith("55P03");
        assertThatThrownBy(() -> QuarkusTransaction.requiringNew().run(receipts::count))
                .hasStackTraceContaining("55P03");
    }

    @Test
    void aJakartaDataRepository() {
        Item item = new Item();
        item.name = "pen";
        faults.target(Items.class).calls("INSERT").forFirst(1).failsWith("23505");
        assertThatThrownBy(() -> QuarkusTransaction.requiringNew().run(() -> items.insert(item)))
                .hasStackTraceContaining("ConstraintViolationException");
        QuarkusTransaction.requiringNew().run(() -> items.insert(item));
        assertThat(effects.of(EntityManager.class)).extracting(Effect::resource).containsExactly("item");
    }

    @Test
    void aJakartaDataRepositoryOfANamedUnit() {
        new Drill(
                        faults.target(Archive.class),
                        () -> QuarkusTransaction.requiringNew().run(() -> archive.findById("7")))
                .run("SocketTimeoutException");
    }

    @Test
    void hibernateReactive() {
        new Drill(
                        faults.target(ReactiveItems.class),
                        () -> VertxContextSupport.subscribeAndAwait(() -> Panache.withSession(reactiveItems::count)
                                .ifNoItem()
                                .after(TIME_OUT)
                                .fail()))
                .run("TimeoutException");
        assertThatThrownBy(() -> faults.target(Mutiny.SessionFactory.class).deliversTwice())
                .hasMessageContaining("datasource:<default>:reactive");
    }

    /** The name is the key, and holds a fresh part in the bug. */
    @Test
    void checkThenActWithHibernateReactive(Explorer explorer) {
        Explorer clicksTwice = explorer.menu("overlaps").settleWithin(Duration.ofMillis(50));

        assertThat(clicksTwice
                        .explore(trial -> addOnce(trial.id(), UUID.randomUUID().toString()))
                        .findings())
                .extracting(Finding::kind)
                .containsExactly("race_anomaly");
        clicksTwice.explore(trial -> addOnce(trial.id(), "")).assertSafe();
    }

    private Claim addOnce(String name, String suffix) {
        Item item = new Item();
        item.name = name + suffix;
        Throwable failure = catchThrowable(() ->
                VertxContextSupport.subscribeAndAwait(() -> Panache.withTransaction(() -> reactiveItems
                        .count("name like ?1", name + "%")
                        .chain(found -> found > 0 ? Uni.createFrom().item(item) : reactiveItems.persist(item)))));
        return failure == null ? Claim.SUCCEEDED : Claim.UNKNOWN;
    }

    @Test
    void aNamedReactivePool() {
        new Drill(
                        faults.target(events),
                        () -> events.get().query("select 1").execute().await().atMost(TIME_OUT))
                .run("TimeoutException");
    }

    private static CompletableFuture<Integer> selectOne(Pool from) {
        return from.query("select 1")
                .execute()
                .map(rows -> rows.iterator().next().getInteger(0))
                .subscribeAsCompletionStage();
    }

    // The client may answer the reset before anything watches it, as it always does at the first outage.
    @RepeatedTest(10)
    void anOutageDoesNotStrikeAnIdleReactivePool() {
        assertThat(selectOne(pool)).succeedsWithin(Drill.PATIENCE);

        ActiveFault outage = faults.target(Pool.class).unavailable();
        Drill.eventually(() -> assertThat(pool.size()).isZero());

        assertThat(outage.strikes()).isZero();
        assertThat(selectOne(pool)).failsWithin(Drill.PATIENCE);
        assertThat(outage.strikes()).isPositive();
    }

    @Test
    void reactivePoolsFailApart() {
        faults.target(events).unavailable();

        assertThat(selectOne(events.get())).failsWithin(Drill.PATIENCE);
        assertThat(selectOne(pool)).succeedsWithin(Drill.PATIENCE).isEqualTo(1);
    }

    @Test
    void aQueryWaitsForAnExhaustedReactivePoolUntilTheFaultEnds() {
        CompletableFuture<Integer> waiting;
        try (ActiveFault full = faults.pool(Pool.class, new ReactiveDataSource.ReactiveDataSourceLiteral("events"))
                .exhausted()) {
            waiting = selectOne(events.get());
            assertThat(full.strikes()).isEqualTo(1);
            assertThat(waiting).failsWithin(Duration.ofMillis(300)).withThrowableOfType(TimeoutException.class);
            assertThat(events.get().size()).isEqualTo(3);
        }
        assertThat(waiting).succeedsWithin(Drill.PATIENCE).isEqualTo(1);
    }

    @Test
    void aReactiveTransactionFailsAtItsCommit() {
        Runnable insert = () -> pool.withTransaction(connection ->
                        connection.preparedQuery("insert into item values ($1)").execute(Tuple.of("ink")))
                .await()
                .atMost(Drill.PATIENCE);
        faults.target(Pool.class).calls("COMMIT").forFirst(1).failsWith("40001");
        assertThatThrownBy(insert::run).hasMessageContaining("40001");
        insert.run();
        assertThat(effects.of(Pool.class)).hasSize(1);
    }
}
