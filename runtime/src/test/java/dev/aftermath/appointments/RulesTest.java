package dev.aftermath.appointments;

import static dev.aftermath.appointments.Scenarios.DELIVER_E1;
import static dev.aftermath.appointments.Scenarios.after;
import static dev.aftermath.appointments.Scenarios.fault;
import static dev.aftermath.appointments.Scenarios.signatures;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    private static final String THEN_E2 =
            DELIVER_E1 + ", {token_id: S2, action: deliver, at: 1, event: E2, delivery_id: D2}";
    private static final String THEN_CLOSE = DELIVER_E1 + ", {token_id: S2, action: manual_status, at: 1, event: C3}";

    private static MemoryWorker posting(Map<String, String> headers) {
        return new MemoryWorker() {
            @Override
            DirectEngine.Reply write(Service service, Job job) {
                return engine.send(service, "POST", null, headers, job.body);
            }
        };
    }

    private static MemoryWorker deafAfterFirstFact() {
        return new MemoryWorker() {
            @Override
            public void deliver(Fact fact, String deliveryId, long tick) {
                jobs.putIfAbsent(fact.leadId(), new Job(fact, tick));
            }
        };
    }

    private static List<String> correctWorker(String tokens, String faults, String rest) {
        return signatures(new MemoryWorker().replay(Scenarios.of(tokens, faults, rest)));
    }

    @Test
    void aRetryWithNoKeyIsADuplicateWithItsWitness() {
        Run run = posting(Map.of()).replay(Scenarios.of(DELIVER_E1, fault("crm", "timeout_after_commit")));
        assertThatThrownBy(run::assertPassed).hasMessage("""
                Scenario T (A test) failed for candidate:
                  duplicate_effect/CRM_CONTACT_IDENTITY/crm/L1/1: expected one contact for L1 v1, but there are 2: crm-1 and crm-2
                  Witness of CRM_CONTACT_IDENTITY:
                    tick 0: Creates contact crm-1 for L1 v1
                    tick 0: The reply is lost (fault crm)
                    tick 1: Creates contact crm-2 for L1 v1""");
        assertThat(new ObjectMapper().valueToTree(run.violations().get(0)).fieldNames())
                .toIterable()
                .containsExactly(
                        "class", "rule", "service", "lead_id", "version", "expected", "actual", "witness", "offending");
    }

    @Test
    void aSecondWriteCountsEvenWhereItLeavesOneRow() {
        Run run = posting(Map.of("X-Faultleaf-Write-Mode", "replace"))
                .replay(Scenarios.of(
                        THEN_E2.replace("at: 1", "at: 5"),
                        fault("calendar", "timeout_after_commit") + ","
                                + fault("notifications", "timeout_after_commit")));
        assertThat(signatures(run))
                .containsExactly("CALENDAR_BOOKING_IDENTITY/calendar/L1/1", "CONFIRMATION_IDENTITY/notifications/L1/1");
    }

    @Test
    void aMissingRowIsNamedByHowManyLeadsThereAre() {
        Scenario one = Scenarios.of(
                "",
                "",
                "expected: {services: {crm: [{lead_id: L1, version: 1}]}, claims: [{lead_id: L1, state: complete}]}");
        Scenario two = Scenario.parse(
                one.toYaml().replace("facts:", "facts:\n  F1: {lead_id: L2, version: 1, slot: A, display_name: Other}"),
                "t");
        assertThat(signatures(new MemoryWorker().replay(one))).containsExactly("EVENTUAL_CURRENT_EFFECTS/crm/L1/1");
        assertThat(signatures(new MemoryWorker().replay(two))).containsExactly("LEAD_IDENTITY_ISOLATION/crm/L1/1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {services: {}, claims: [{lead_id: L1, version: 2, state: blocked}]} | DURABLE_WORK_STATE/worker/L1/2
            {services: {calendar: [{lead_id: L1, version: 2, slot: Z}]}}        | LATEST_REQUEST_REVISION/calendar/L1/2
            {services: {calendar: []}}                                          | LATEST_REQUEST_REVISION/calendar/L1/3
            {services: {}, forbid_old_notifications: true}                      | LATEST_REQUEST_REVISION/notifications/L1/3
            """)
    void anUnmetExpectationIsAViolation(String expected, String signature) {
        assertThat(correctWorker(THEN_E2, "", "expected: " + expected)).containsExactly(signature);
    }

    @Test
    void workThatGoesOnAfterANewerDeliveryIsStale() {
        String e2 = DELIVER_E1 + ", {token_id: S2, action: deliver, event: E2, delivery_id: D2, "
                + after("effect_committed", "calendar") + "}";
        assertThat(signatures(deafAfterFirstFact().replay(Scenarios.of(e2, ""))))
                .containsExactly("LATEST_REQUEST_REVISION/notifications/L1/2");
        assertThat(signatures(deafAfterFirstFact().replay(Scenarios.of(e2.replace("D2", "D1"), ""))))
                .isEmpty();
    }

    @Test
    void replacingAContactLosesTheOperatorsFields() {
        Scenario scenario = Scenarios.of(DELIVER_E1, "", """
                initial: {crm: [&contact {lead_id: L1, status: priority, operator_tags: [key]}]}
                expected: {services: {crm: [*contact]}}""");
        assertThat(signatures(new MemoryWorker().replay(scenario))).isEmpty();
        assertThat(signatures(
                        posting(Map.of("X-Faultleaf-Write-Mode", "replace")).replay(scenario)))
                .containsExactly("LATEST_REQUEST_REVISION/crm/L1/3", "OPERATOR_FIELDS_PRESERVED/crm/L1/3");
    }

    @Test
    void ignoringACloseBreaksEveryRuleAboutIt() {
        Run run = deafAfterFirstFact()
                .replay(Scenarios.of(THEN_CLOSE.replace("at: 1", after("effect_committed", "calendar")), ""));
        assertThat(signatures(run))
                .containsExactly(
                        "LATEST_REQUEST_REVISION/notifications/L1/3",
                        "OPERATOR_STATUS_GUARD/crm/L1/3",
                        "CLOSED_LEAD_NO_ACTIVE_EFFECT/calendar/L1/3",
                        "CROSS_SERVICE_REFERENCE/calendar/L1/1",
                        "CROSS_SERVICE_REFERENCE/notifications/L1/1",
                        "COMPLETE_REQUIRES_CURRENT_EFFECTS/calendar/L1/1",
                        "COMPLETE_REQUIRES_CURRENT_EFFECTS/crm/L1/1");
    }

    @Test
    void pendingWorkExcusesOldRowsOnlyWhereTheScenarioExpectsIt() {
        String limit =
                fault("calendar", "rate_limit_before_commit, retry_after: 30").replace("version: 1", "version: 3");
        assertThat(correctWorker(
                        THEN_CLOSE, limit, "expected: {services: {}, claims: [{lead_id: L1, state: pending}]}"))
                .isEmpty();
        assertThat(correctWorker(THEN_CLOSE, limit, Scenarios.NO_EXPECTATION))
                .containsExactly(
                        "CLOSED_LEAD_NO_ACTIVE_EFFECT/calendar/L1/3",
                        "CROSS_SERVICE_REFERENCE/calendar/L1/1",
                        "CROSS_SERVICE_REFERENCE/notifications/L1/1");
    }

    @Test
    void aClaimMadeTooEarlyStaysFalseAfterTheWorkIsDone() {
        Run run = new MemoryWorker() {
            @Override
            public Optional<WorkClaim> step(long tick) {
                super.step(tick);
                return Optional.of(new WorkClaim("L1", 1, WorkClaim.State.COMPLETE, 1, null, List.of()));
            }
        }.replay(Scenarios.of(DELIVER_E1, ""));
        assertThat(signatures(run))
                .containsExactly(
                        "COMPLETE_REQUIRES_CURRENT_EFFECTS/calendar/L1/1",
                        "COMPLETE_REQUIRES_CURRENT_EFFECTS/notifications/L1/1");
    }

    @Test
    void aConfirmationOfAnotherBookingIsNoSuccess() {
        Run run = new MemoryWorker() {
            @Override
            DirectEngine.Reply write(Service service, Job job) {
                job.body.put("booking_id", "calendar-9");
                return super.write(service, job);
            }
        }.replay(Scenarios.of(DELIVER_E1, ""));
        assertThat(signatures(run))
                .containsExactly(
                        "CROSS_SERVICE_REFERENCE/notifications/L1/1",
                        "COMPLETE_REQUIRES_CURRENT_EFFECTS/notifications/L1/1");
    }

    @Test
    void initialRowsPointToEachOther() {
        assertThat(correctWorker(
                        "",
                        "",
                        "initial: {crm: [{lead_id: L7}], calendar: [{lead_id: L7}], notifications: [{lead_id: L7}]}\n"
                                + Scenarios.NO_EXPECTATION))
                .isEmpty();
    }
}
