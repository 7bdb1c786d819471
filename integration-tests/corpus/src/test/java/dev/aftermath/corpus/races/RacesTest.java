package dev.aftermath.corpus.races;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Finding;
import dev.aftermath.corpus.provider.SandboxClient;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import dev.aftermath.it.support.Drill;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class RacesTest extends CorpusTest {

    private static final String ANOMALY = "race_anomaly";

    @Inject
    Database database;

    @Inject
    RedisDataSource redis;

    @ParameterizedTest
    @ValueSource(strings = {"checked", "reactive", "unhurried"})
    void r1DoubleClick(String variant) {
        assertFinds(post("/signups/" + variant), ANOMALY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"unique", "advisory", "redis-locked"})
    void r1Twin(String variant) {
        assertSafe(post("/signups/" + variant));
    }

    @Test
    void theStoryHasLanesTheSwitchAndTheSerialStateAndItsPlanReplays() {
        Finding found = explorer.menu("overlaps")
                .explore(post("/signups/checked"))
                .findings()
                .get(0);

        assertThat(found.plan()).isEqualTo("overlaps at:reply on datasource:<default>:jdbc SELECT signups #1");
        assertThat(found.message())
                .containsSubsequence(
                        "race_anomaly at datasource:<default>:jdbc, with a race\n",
                        "signups got 2 records, where the serial run writes 1",
                        "caller | datasource:<default>:jdbc SELECT signups",
                        "that reply is held, and the same request comes again [fault: overlaps at:reply]",
                        "second caller | datasource:<default>:jdbc INSERT signups",
                        "the held reply goes on",
                        "caller | datasource:<default>:jdbc INSERT signups",
                        "State of signups: 2 new; one by one: 1 new",
                        "a unique index");
        assertThat(explorer.only(found.plan()).explore(post("/signups/checked")).findings())
                .extracting(Finding::kind)
                .containsExactly(ANOMALY);
    }

    @Test
    void twoCallersGetOneNumber() {
        assertFinds(post("/signups/numbered"), ANOMALY);
    }

    @Test
    void aRequestsDataInASharedFieldEndsUpWithTheOtherCaller() {
        AtomicReference<String> shared = new AtomicReference<>();

        Exploration exploration = explorer.menu("races").depth(1).explore(trial -> {
            shared.set(trial.id());
            database.query("select id from payouts where id = ?", trial.id());
            database.update("insert into payouts values (?, ?) on conflict do nothing", trial.id(), shared.get());
            return Claim.SUCCEEDED;
        });

        assertThat(exploration.findings())
                .extracting(Finding::message)
                .singleElement()
                .asString()
                .contains("holds the other caller's id");
    }

    /** The row is the same for all, so a total that one trial left stale is put right by the next. */
    @Test
    void anOlderSumOverwritesANewerOne() {
        database.update("insert into tabs values (1, 0) on conflict do nothing");
        assertFinds(
                explorer.menu("races").depth(1),
                trial -> {
                    database.update("insert into drinks values (?) on conflict do nothing", trial.id());
                    int total = Integer.parseInt(
                            database.query("select 400 * count(*) from drinks").get(0));
                    database.update("update tabs set total = ?", total);
                    return Claim.SUCCEEDED;
                },
                ANOMALY);
    }

    @Test
    void aRefusedDoubleClickGivesBackTheOthersLockAndAsksAgain() {
        assertFinds(
                explorer.menu("overlaps").depth(1),
                trial -> {
                    try {
                        if (redis.execute("SET", trial.id(), "1", "NX", "EX", "30") == null) {
                            return Claim.UNKNOWN;
                        }
                        if (database.query("select email from signups where email = ?", trial.id())
                                .isEmpty()) {
                            database.update("insert into signups (email) values (?)", trial.id());
                        }
                        return Claim.SUCCEEDED;
                    } finally {
                        redis.key().del(trial.id());
                    }
                },
                ANOMALY);
    }

    @Test
    void r2LostUpdate() {
        assertFinds(post("/purchases/rewritten"), ANOMALY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"locked", "versioned", "relative"})
    void r2Twin(String variant) {
        assertSafe(post("/purchases/" + variant));
    }

    @Test
    void r3WriteSkew() {
        assertThat(twoOwners(Owners.Guard.NONE)
                        .depth(1)
                        .explore(post("/owners/NONE/ada"))
                        .findings())
                .extracting(Finding::kind, Finding::plan)
                .containsExactly(tuple(
                        ANOMALY, "races:\"the other owner\" at:reply on datasource:<default>:jdbc SELECT owners #1"));
    }

    @Test
    void r3TwinWithALock() {
        explorer.given(trial -> addOwners(trial.id()))
                .alongside("the other owner", trial -> send("POST", "/owners/LOCK/bo/" + trial.id()))
                .explore(trial -> send("POST", "/owners/LOCK/ada/" + trial.id()))
                .assertSafe();
    }

    @Test
    void r3TwinThatIsSerializable() {
        twoOwners(Owners.Guard.SERIALIZABLE)
                .explore(post("/owners/SERIALIZABLE/ada"))
                .assertSafe();
    }

    private Explorer twoOwners(Owners.Guard guard) {
        return explorer.given(trial -> addOwners(trial.id()))
                .alongside("the other owner", post("/owners/" + guard + "/bo"));
    }

    private void addOwners(String team) {
        database.update("insert into owners values (?, 'ada', true), (?, 'bo', true)", team, team);
    }

    @Test
    void r4CheckThenChargeWithNoKey() {
        assertFinds(post("/signups/charged"), ANOMALY);
    }

    @Test
    void r4Twin() {
        assertSafe(post("/signups/charged-with-key"));
    }

    @Test
    void r5EarlyWebhookIsDropped() {
        assertFinds(withWebhook("dropping"), post("/settlements/start"), ANOMALY);
    }

    @Test
    void r5Twin() {
        withWebhook("patient").explore(post("/settlements/start")).assertSafe();
    }

    @Test
    void aWebhookComesTwice() {
        assertFinds(withWebhook("generous").menu("redelivers"), post("/settlements/start"), "duplicate_effect");
    }

    private Explorer withWebhook(String handler) {
        return explorer.onEffect(
                SandboxClient.class,
                (trial, charge) -> send(
                        "POST",
                        "/settlements/" + handler + "/"
                                + charge.after().path("orderId").asText()));
    }

    @Test
    void r7CheckThenActInRedis() {
        assertFinds(explorer.beforeEach(() -> redis.key().del("name")), post("/signups/redis"), ANOMALY);
    }

    @Test
    void r7RedisTwin() {
        explorer.beforeEach(() -> redis.key().del("name"))
                .explore(post("/signups/redis-nx"))
                .assertSafe();
    }

    @Test
    void r7CheckThenActInMongo() {
        assertFinds(post("/signups/mongo/signups"), ANOMALY);
    }

    @Test
    void r7MongoTwin() {
        assertSafe(post("/signups/mongo/unique_signups"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"synchronized", "locked"})
    void r8LockInTheJvm(String variant) {
        assertSafe(post("/signups/" + variant));
    }

    @Test
    void aRaceThatATestForcesByHandIsAViolation(Faults faults, Effects effects) throws Exception {
        String path = "/signups/checked/" + UUID.randomUUID();
        FutureTask<Claim> first = new FutureTask<>(() -> send("POST", path));
        try (ActiveFault held = faults.target(DataSource.class)
                .calls("SELECT signups")
                .forFirst(1)
                .holds()) {
            new Thread(first).start();
            Drill.eventually(() -> assertThat(faults.target(DataSource.class)
                            .calls("SELECT signups")
                            .traffic()
                            .calls())
                    .anyMatch(Call::reachedUpstream));
            assertThat(held.strikes()).isOne();
            send("POST", path);
        }
        assertThat(first.get()).isEqualTo(Claim.SUCCEEDED);

        assertThatThrownBy(effects::assertNoViolations)
                .hasMessageContainingAll("Two alike records of signups", "a unique index");
    }

    /** The locks are the test's own, so that the deadlock harms no later test. */
    @Test
    void aDeadlockThatNobodyGetsOutOfIsAFinding() {
        ReentrantLock one = new ReentrantLock();
        ReentrantLock other = new ReentrantLock();

        Exploration exploration = explorer.menu("races")
                .alongside("backwards", holding(other, one))
                .explore(holding(one, other));

        assertThat(exploration.findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains(ANOMALY, "Each of the two waits for the other");
    }

    private Explorer.Operation holding(ReentrantLock outer, ReentrantLock inner) {
        return trial -> {
            outer.lockInterruptibly();
            try {
                database.update("insert into purchases values (?) on conflict do nothing", trial.id());
                inner.lockInterruptibly();
                inner.unlock();
            } finally {
                outer.unlock();
            }
            return Claim.SUCCEEDED;
        };
    }

    @Override
    protected boolean isAboutRacesOrCrashes() {
        return true;
    }
}
