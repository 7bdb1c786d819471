package dev.aftermath.appointments;

import static dev.aftermath.appointments.Scenarios.DELIVER_E1;
import static dev.aftermath.appointments.Scenarios.fault;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.appointments.ScenarioReduction.Minimality;
import dev.aftermath.appointments.ScenarioReduction.Outcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioReductionTest {

    private static final RuleSignature TWO_CONTACTS = new RuleSignature(Rule.CRM_CONTACT_IDENTITY, "crm", "L1", 1);
    private static final String LOST_REPLY = fault("crm", "timeout_after_commit");
    private static final String WAKE = "{token_id: W, action: wake, at: 3}";

    @TempDir
    Path folder;

    private static Run safe(Scenario scenario) {
        return new MemoryWorker().replay(scenario);
    }

    private static Run unkeyed(Scenario scenario) {
        return new MemoryWorker() {
            @Override
            DirectEngine.Reply write(Service service, Job job) {
                return engine.send(service, "POST", null, Map.of(), job.body);
            }
        }.replay(scenario);
    }

    private static ScenarioReduction reduce(Scenario scenario, RuleSignature target) {
        return ScenarioReduction.of(scenario, target, ScenarioReductionTest::unkeyed, ScenarioReductionTest::safe);
    }

    @Test
    void theCandidateIsNotReplayedWhereTheTargetIsAlreadyLost() {
        ScenarioReduction reduction = ScenarioReduction.of(
                Scenarios.of(DELIVER_E1, LOST_REPLY), TWO_CONTACTS, ScenarioReductionTest::safe, scenario -> {
                    throw new AssertionError("The candidate was replayed");
                });
        assertThat(reduction.reason()).startsWith("The unsafe run doesn't show");
    }

    @Test
    void keepsPinnedTokensAndThoseThatReachTheFaultAndWritesAFileThatReplays() {
        String pinned = "{token_id: P, action: wake, at: 5, pinned: true}";
        ScenarioReduction reduction =
                reduce(Scenarios.of(String.join(", ", WAKE, DELIVER_E1, pinned), LOST_REPLY), TWO_CONTACTS);

        assertThat(reduction.status()).isEqualTo(Outcome.REPRODUCED);
        assertThat(reduction.minimality()).isEqualTo(Minimality.DELETION_MINIMAL_WITHIN_OPTIONAL_TOKEN_GRAMMAR);
        assertThat(reduction.evidence())
                .map(ScenarioReduction.Deletion::deleted)
                .containsExactly(true, false);
        assertThat(reduction.evidence().get(1).reason())
                .startsWith("The unsafe run is not valid. Fault crm never struck");
        Scenario reduced = Scenario.load(reduction.writeTo(folder).orElseThrow());
        assertThat(reduced.schedule()).map(Token::tokenId).containsExactly("S1", "P");
        assertThat(unkeyed(reduced).shows(TWO_CONTACTS)).isTrue();
    }

    @Test
    void anotherFailureIsNotTheTarget() {
        RuleSignature otherLead = new RuleSignature(Rule.CRM_CONTACT_IDENTITY, "crm", "L2", 1);
        ScenarioReduction reduction = reduce(Scenarios.of(DELIVER_E1 + ", " + WAKE, LOST_REPLY), otherLead);
        assertThat(reduction.status()).isEqualTo(Outcome.TARGET_NOT_REPRODUCED);
        assertThat(reduction.minimality()).isEqualTo(Minimality.NOT_CHECKED);
        assertThat(reduction.reason())
                .isEqualTo("The unsafe run doesn't show duplicate_effect/CRM_CONTACT_IDENTITY/crm/L2/1.");
        assertThat(reduction.writeTo(folder)).isEmpty();
    }

    @Test
    void theCandidateMustPass() {
        ScenarioReduction reduction = ScenarioReduction.of(
                Scenarios.of(DELIVER_E1, LOST_REPLY),
                TWO_CONTACTS,
                ScenarioReductionTest::unkeyed,
                ScenarioReductionTest::unkeyed);
        assertThat(reduction.status()).isEqualTo(Outcome.TARGET_NOT_REPRODUCED);
        assertThat(reduction.reason()).startsWith("The candidate fails too.");
    }

    @Test
    void aSpentBudgetProvesNoMinimality() {
        String wakes = IntStream.range(0, 1000)
                .mapToObj(i -> "{token_id: W" + i + ", action: wake, at: 3}")
                .collect(joining(", "));
        ScenarioReduction reduction = reduce(Scenarios.of(wakes + ", " + DELIVER_E1, LOST_REPLY), TWO_CONTACTS);
        assertThat(reduction.status()).isEqualTo(Outcome.BUDGET_EXHAUSTED);
        assertThat(reduction.minimality()).isEqualTo(Minimality.NOT_PROVEN);
        assertThat(reduction.replayPairs()).isEqualTo(1000);
        assertThat(reduction.remainingTokens()).isEqualTo(2);
    }

    @Test
    void aScenarioCanOptOut() {
        ScenarioReduction reduction = reduce(
                Scenarios.of(DELIVER_E1, LOST_REPLY, Scenarios.NO_EXPECTATION + "reduction: {eligible: false}"),
                TWO_CONTACTS);
        assertThat(reduction.status()).isEqualTo(Outcome.NOT_ELIGIBLE);
        assertThat(reduction.replayPairs()).isZero();
    }
}
