package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each bug beside its fix, which must raise no alarm. */
@QuarkusTest
class EffectFindingsTest extends Exploring {
    private static final Duration BRIEFLY = Duration.ofMillis(100);

    @Test
    void aDoubleCharge() {
        Explorer.Operation unkeyed = trial -> honestly(() -> cards.createUnkeyed(trial.id()));
        Exploration exploration = explorer.explore(unkeyed);

        assertThat(found(exploration))
                .containsExactly(
                        "duplicate_effect at rest-client:cards under 'loses-reply on rest-client:cards POST /records #1'");
        Exploration replay = explorer.only(exploration.findings().get(0).plan()).explore(unkeyed);
        assertThat(found(replay)).isEqualTo(found(exploration));
        assertThat(replay.trials()).isEqualTo(2);
        explorer.explore(trial -> honestly(() -> {
                    cards.createOnce(trial.id());
                    rooms.createOnce(trial.id());
                }))
                .assertSafe();
    }

    @Test
    void aBugThatNeedsTwoFaultsAtOnce() {
        // After a failure it looks before it charges again, but takes a failed look for "not there".
        Explorer.Operation looksFirst = trial -> {
            AtomicBoolean there = new AtomicBoolean(works(() -> cards.createUnkeyed(trial.id())));
            if (!there.get()) {
                status(() -> there.set(cards.find(trial.id()).contains(trial.id())));
            }
            return there.get() ? Claim.SUCCEEDED : honestly(() -> cards.createUnkeyed(trial.id()));
        };
        Explorer prompt =
                explorer.menu("resets", "responds-with:503", "loses-reply").callerRetries(0);

        prompt.depth(1).explore(looksFirst).assertSafe();
        assertThat(found(prompt.explore(looksFirst)))
                .containsExactly(
                        "duplicate_effect at rest-client:cards under"
                                + " 'loses-reply on rest-client:cards POST /records #1; resets on rest-client:cards GET /records #1'");
    }

    @Test
    void aSwallowedFailureUnlessTheEffectIsOptional() {
        Explorer.Operation bestEffort = trial -> honestly(() -> {
            cards.createOnce(trial.id());
            status(() -> rooms.createOnce(trial.id()));
        });

        assertThat(found(explorer.depth(1).explore(bestEffort)))
                .containsExactly(
                        "false_success at rest-client:rooms under 'resets on rest-client:rooms POST /records #1'");
        explorer.optionalEffects(Records.Rooms.class).explore(bestEffort).assertSafe();
        explorer.depth(1).ignoring("false_success").explore(bestEffort).assertSafe();
        explorer.targets(Records.Cards.class).explore(bestEffort).assertSafe();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSwallowedUpdateOrCancellation(boolean inferred) {
        Records records = inferred ? remote : rooms;
        List<Consumer<String>> lastSteps = List.of(id -> records.patch(id, "{\"status\":\"paid\"}"), records::cancel);
        for (Consumer<String> last : lastSteps) {
            Exploration exploration = explorer.depth(1)
                    .menu("resets", "loses-reply")
                    .explore(trial -> honestly(() -> {
                        records.put(trial.id(), Records.record(trial.id()));
                        status(() -> last.accept(trial.id()));
                    }));

            assertThat(exploration.findings()).extracting(Finding::kind).containsExactly("false_success");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCreateStandsForAnUpdateButALateWriteIsStale(boolean inferred) {
        Records records = inferred ? remote : rooms;
        Exploration exploration = explorer.depth(1).explore(trial -> {
            status(() -> records.put(trial.id(), Records.record(trial.id(), 1, "new")));
            return honestly(() -> records.put(trial.id(), Records.record(trial.id(), 2, "paid")));
        });

        // The wire doesn't say which field is a version.
        assertThat(found(exploration))
                .isEqualTo(
                        inferred
                                ? List.of(
                                        "wrong_state at rest-client:remote under 'delivers-late on rest-client:remote PUT /records/{id} #1'")
                                : List.of(
                                        "stale_overwrite at rest-client:rooms under 'delivers-late on rest-client:rooms PUT /records/{id} #1'"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureThatLeavesAnEffect(boolean inferred) {
        Records records = inferred ? remote : rooms;
        Explorer quick = explorer.settleWithin(BRIEFLY).depth(1);

        assertThat(quick.explore(trial -> works(() -> records.createOnce(trial.id())) ? Claim.SUCCEEDED : Claim.FAILED)
                        .findings())
                .singleElement()
                .matches(finding ->
                        finding.kind().equals("false_failure") && finding.plan().startsWith("loses-reply on"));
        quick.menu("resets", "loses-reply")
                .depth(2)
                .explore(trial -> bookOrCancel(records, trial.id()))
                .assertSafe();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"payment\":{\"status\":\"paid\"}}", "{\"hold\":null}"})
    void aSwallowedUpdateOfANestedFieldOrRemovalOfAField(String patch) {
        Exploration exploration = explorer.depth(1)
                .menu("resets")
                .explore(trial -> honestly(() -> {
                    cards.put(
                            trial.id(),
                            "{\"ref\":\"a\",\"hold\":true,\"payment\":{\"status\":\"new\",\"id\":\"" + UUID.randomUUID()
                                    + "\"}}");
                    status(() -> cards.patch(trial.id(), patch));
                }));

        assertThat(exploration.toString()).containsPattern("false_success(?s).*update of '(payment.status|hold)'");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureMayShareFieldsWithASuccessButNotItsOutcome(boolean inferred) {
        Records records = inferred ? remote : rooms;
        Explorer quick = explorer.settleWithin(BRIEFLY)
                .depth(1)
                .menu("resets")
                .targets(Records.Cards.class)
                .beforeEach(() -> effects.seed(Records.Rooms.class, "/records/r1", Records.record("r1")));
        Function<String, Explorer.Operation> failingAs = failure -> trial -> {
            boolean paid = works(() -> cards.createOnce(trial.id()));
            records.patch(
                    "r1",
                    "{\"status\":\"%s\",\"closed\":true,\"at\":\"%s\"}"
                            .formatted(paid ? "paid" : failure, Instant.now()));
            return paid ? Claim.SUCCEEDED : Claim.FAILED;
        };

        quick.explore(failingAs.apply("failed")).assertSafe();
        assertThat(quick.explore(failingAs.apply("paid")).findings())
                .extracting(Finding::kind)
                .containsExactly("false_failure");
    }

    private static Claim bookOrCancel(Records records, String id) {
        if (works(() -> records.put(id, Records.record(id)))) {
            return Claim.SUCCEEDED;
        }
        return Set.of(200, 404).contains(status(() -> records.cancel(id))) ? Claim.FAILED : Claim.UNKNOWN;
    }

    @Test
    void aCancellationThatOvertakesItsBooking() {
        assertThat(found(explorer.settleWithin(BRIEFLY).depth(1).explore(trial -> bookOrCancel(rooms, trial.id()))))
                .containsExactly(
                        "false_failure at rest-client:rooms under 'delivers-late on rest-client:rooms PUT /records/{id} #1'");
    }

    @Test
    void aFailureMayMarkARecordAsFailedButNotAsPaid() {
        Explorer seeded = explorer.settleWithin(BRIEFLY)
                .depth(1)
                .beforeEach(() -> effects.seed(Records.Rooms.class, "/records/r", Records.record("r")));
        Explorer.Operation gives =
                trial -> works(() -> rooms.put("r", Records.record("r", 2, "paid"))) ? Claim.SUCCEEDED : Claim.FAILED;

        assertThat(seeded.explore(gives).findings()).extracting(Finding::kind).containsExactly("false_failure");
        seeded.menu("resets", "loses-reply")
                .explore(trial -> {
                    Claim claim = gives.run(trial);
                    if (claim == Claim.FAILED) {
                        rooms.put("r", Records.record("r", 2, "failed"));
                    }
                    return claim;
                })
                .assertSafe();
    }

    @Test
    void aFailoverIsSafeOnlyAfterARefusal() {
        Function<Predicate<Integer>, Explorer.Operation> failsOver = when -> trial -> {
            int status = status(() -> cards.createOnce(trial.id()));
            return when.test(status) ? honestly(() -> spareCards.createOnce(trial.id())) : Claim.ofStatus(status);
        };
        Explorer once = explorer.callerRetries(0);

        assertThat(found(once.explore(failsOver.apply(status -> status != 200))))
                .containsExactly(
                        "duplicate_effect at rest-client:spare-cards under 'loses-reply on rest-client:cards POST /records #1'");
        once.explore(failsOver.apply(status -> status == 503)).assertSafe();
    }

    /** That other request might as well be an alert. */
    @Test
    void aFailoverToAnotherApiIsToBeDeclared() {
        Explorer.Operation failsOver = trial -> works(() -> cards.createOnce(trial.id()))
                ? Claim.SUCCEEDED
                : honestly(() -> spareCards.create(trial.id(), Records.record(trial.id(), 1, "spare")));
        Explorer once = explorer.depth(1).menu("resets", "loses-reply").callerRetries(0);

        assertThat(once.explore(failsOver).findings())
                .singleElement()
                .extracting(Finding::message, InstanceOfAssertFactories.STRING)
                .contains("explorer.interchangeable(\"rest-client:cards\", \"rest-client:spare-cards\")")
                .doesNotContain("allowing", "optionalEffects");
        assertThat(found(once.interchangeable("rest-client:cards", "rest-client:spare-cards")
                        .explore(failsOver)))
                .containsExactly(
                        "duplicate_effect at rest-client:spare-cards under 'loses-reply on rest-client:cards POST /records #1'");
    }

    @Test
    void aKeyThatChangesIsNamedAsTheCause() {
        Exploration exploration = explorer.menu("loses-reply")
                .depth(1)
                .explore(trial ->
                        honestly(() -> cards.create(UUID.randomUUID().toString(), Records.record(trial.id()))));

        assertThat(exploration.toString()).contains("Next: The attempts had different idempotency keys.");
    }

    @Test
    void beforeARealDependencyDuplicatesAreInferred() {
        Exploration exploration = explorer.depth(1).explore(trial -> honestly(() -> remote.createUnkeyed(trial.id())));

        assertThat(exploration.findings()).extracting(Finding::kind).containsExactly("duplicate_effect");
        assertThat(exploration.toString()).contains("(inferred from the wire)");
        explorer.explore(trial -> honestly(() -> {
                    remote.createOnce(trial.id());
                    remote.put(trial.id(), Records.record(trial.id()));
                }))
                .assertSafe();
    }
}
