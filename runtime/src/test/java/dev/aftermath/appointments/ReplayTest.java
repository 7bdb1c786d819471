package dev.aftermath.appointments;

import static dev.aftermath.appointments.Scenarios.DELIVER_E1;
import static dev.aftermath.appointments.Scenarios.after;
import static dev.aftermath.appointments.Scenarios.fault;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.appointments.ServiceState.Attempt;
import dev.aftermath.appointments.ServiceState.Attempt.Outcome;
import dev.aftermath.appointments.TimelineEntry.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    private static final String CRASH = "crash_worker_after_commit_before_checkpoint";
    private static final String E2_AFTER_CONTACT = DELIVER_E1
            + ", {token_id: S2, action: deliver, event: E2, delivery_id: D2, " + after("effect_committed", "crm") + "}";

    private static Run replay(String tokens, String faults) {
        return new MemoryWorker().replay(Scenarios.of(tokens, faults));
    }

    @Test
    void aLostReplyIsCommittedAndItsRetryIsReplayed() {
        Run run = replay(DELIVER_E1, fault("crm", "timeout_after_commit")).assertPassed();
        assertThat(run.timeline().subList(0, 6))
                .map(TimelineEntry::toString)
                .containsExactly(
                        "tick 0: Receives E1: L1 v1 asks for slot A",
                        "tick 0: PUT contact for L1 v1, with a key",
                        "tick 0: Creates contact crm-1 for L1 v1",
                        "tick 0: The reply is lost (fault crm)",
                        "tick 1: PUT contact for L1 v1, with a key",
                        "tick 1: Answers 200: it knows the key, and changes nothing");
        assertThat(run.state(Service.CRM).committedEffects()).hasSize(1);
    }

    @Test
    void aRateLimitCountsDownForAWorkerThatIgnoresIt() {
        Run run = new MemoryWorker() {
            @Override
            long wait(DirectEngine.Reply refusal) {
                return 1;
            }
        }.replay(Scenarios.of(
                DELIVER_E1,
                fault("calendar", "rate_limit_before_commit, retry_after: 3") + ","
                        + fault("notifications", "unavailable_before_commit, retry_after: 30, occurrence: all")));
        assertThat(run.state(Service.CALENDAR).attempts())
                .map(Attempt::retryAfter)
                .containsExactly(3L, 2L, 1L, null);
        assertThat(run.violations()).isEmpty();
        assertThat(run.passed()).isFalse();
        assertThat(run.reasons())
                .containsExactly(
                        "RETRY_AFTER_RESPECTED: the write of L1 v1 to calendar came at tick 1, but Retry-After asked it to wait until tick 3",
                        "RETRY_AFTER_RESPECTED: the write of L1 v1 to notifications came at tick 4, but Retry-After asked it to wait until tick 33",
                        "DURABLE_RETRY_DUE: the write of L1 v1 to notifications is due at tick 11, but Retry-After asked it to wait until tick 40");
    }

    @Test
    void anOutageLastsThroughItsLastTick() {
        Run run = replay(
                        DELIVER_E1,
                        fault("crm", "unavailable_before_commit, occurrence: all, retry_after: 2, through: 2"))
                .assertPassed();
        assertThat(run.state(Service.CRM).attempts())
                .map(Attempt::tick, Attempt::outcome)
                .containsExactly(
                        tuple(0L, Outcome.UNAVAILABLE), tuple(2L, Outcome.UNAVAILABLE), tuple(4L, Outcome.COMMITTED));
    }

    @Test
    void aFaultOrTokenThatIsNeverReachedFailsTheRun() {
        Run run = replay(
                DELIVER_E1 + ", {token_id: S2, action: wake, " + after("rate_limited", "crm") + "}",
                fault("crm", "timeout_after_commit, occurrence: 2"));
        assertThat(run.valid()).isFalse();
        assertThatThrownBy(run::assertPassed).isInstanceOf(AssertionError.class).hasMessage("""
                Scenario T (A test) failed for candidate:
                  Fault crm never struck, so the run proves nothing about it. Check its service, lead, version, occurrence and through.
                  Token S2 never fired, because the run didn't reach its barrier.""");
    }

    @Test
    void aServiceBarrierFiresBeforeTheWorkerHearsTheReply() {
        List<Integer> latestAtReply = new ArrayList<>();
        new MemoryWorker() {
            @Override
            DirectEngine.Reply write(Service service, Job job) {
                DirectEngine.Reply reply = super.write(service, job);
                latestAtReply.add(jobs.get("L1").fact.version());
                return reply;
            }
        }.replay(Scenarios.of(E2_AFTER_CONTACT, "")).assertPassed();
        assertThat(latestAtReply).containsExactly(2, 2, 2, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"owned lock", "semaphore"})
    void aWorkerThatLocksAcrossItsCallDoesNotDeadlock(String guard) {
        ReentrantLock lock = new ReentrantLock();
        Semaphore permit = new Semaphore(1);
        Runnable enter = guard.equals("semaphore") ? permit::acquireUninterruptibly : lock::lock;
        Runnable leave = guard.equals("semaphore") ? permit::release : lock::unlock;
        Run run = new MemoryWorker() {
            @Override
            public void deliver(Fact fact, String deliveryId, long tick) {
                enter.run();
                super.deliver(fact, deliveryId, tick);
                leave.run();
            }

            @Override
            public Optional<WorkClaim> step(long tick) {
                enter.run();
                try {
                    return super.step(tick);
                } finally {
                    leave.run();
                }
            }
        }.replay(Scenarios.of(E2_AFTER_CONTACT, ""));
        assertThat(run.canonicalDigest()).isEqualTo(replay(E2_AFTER_CONTACT, "").canonicalDigest());
    }

    @Test
    void aCrashComesAfterTheBarrierAndWinsOverARestart() {
        Run run = replay(
                        E2_AFTER_CONTACT + ", {token_id: S3, action: restart_worker, "
                                + after("effect_committed", "crm") + "}",
                        fault("crm", CRASH))
                .assertPassed();
        assertThat(run.timeline().subList(2, 8))
                .map(TimelineEntry::tick, TimelineEntry::kind)
                .containsExactly(
                        tuple(0L, Kind.EFFECT),
                        tuple(0L, Kind.FAULT),
                        tuple(0L, Kind.DELIVERY),
                        tuple(0L, Kind.CRASH),
                        tuple(1L, Kind.RESTART),
                        tuple(1L, Kind.ATTEMPT));
    }

    @Test
    void aWorkerThatIsDeadAtTheHorizonRecordedNothingAndOnlyTellsItsClaims() {
        Run run = replay(DELIVER_E1.replace("at: 0", "at: 10"), fault("crm", CRASH))
                .assertPassed();
        assertThat(run.claims())
                .containsExactly(new WorkClaim("L1", 1, WorkClaim.State.PENDING, 0, 10L, List.of(Service.values())));
        assertThat(run.state(Service.CRM).attempts()).hasSize(1);
    }

    @Test
    void aRestartWaitsForTheStepToEnd() {
        List<Integer> remainingAtRestart = new ArrayList<>();
        new MemoryWorker() {
            @Override
            public void restart() {
                remainingAtRestart.add(jobs.get("L1").remaining.size());
            }
        }.replay(Scenarios.of(
                DELIVER_E1 + ", {token_id: S2, action: restart_worker, " + after("effect_committed", "crm") + "}", ""));
        assertThat(remainingAtRestart).containsExactly(2);
    }

    @Test
    void aReceiptsTokensGoBeforeTheNextTokenOfTheTick() {
        Run run = replay(
                DELIVER_E1
                        + ", {token_id: S2, action: wake, at: 0}, {token_id: S3, action: restart_worker, after: {point: receipt_durable, event_id: E1}}",
                "");
        assertThat(run.timeline())
                .map(TimelineEntry::kind)
                .startsWith(Kind.DELIVERY, Kind.RESTART, Kind.WAKE, Kind.ATTEMPT);
    }

    @Test
    void anOperatorsCloseIsListedButIsNoCommittedEffect() {
        Run run = replay(
                        DELIVER_E1
                                + ", {token_id: S2, action: manual_status, event: C3, after: {point: worker_completed, lead_id: L1, version: 1}}",
                        "")
                .assertPassed();
        assertThat(run.state().values())
                .map(state -> state.effects().stream()
                        .map(change -> change.effect().word() + change.version())
                        .collect(joining(" ")))
                .containsExactly("create1 operator_edit3 update3", "create1 cancel3", "create1 withdraw3");
        assertThat(run.state(Service.CRM).committedEffects()).hasSize(2);
    }

    @Test
    void anOperatorsEditMustBeTheNewestVersion() {
        String twice = DELIVER_E1
                + ", {token_id: S2, action: deliver, at: 0, event: C3, delivery_id: D2},\n {token_id: S3, action: manual_status, event: C3, after: {point: effect_committed, service: crm, lead_id: L1, version: 3}}";
        assertThatThrownBy(() -> replay(twice, ""))
                .isInstanceOf(InvalidScenario.class)
                .hasMessage(
                        "t.yaml:10: Token 'S3' sets L1 v3 at tick 0, but the lead has had v3 by then. Give fact 'C3' a higher version, or fire the token earlier.");
    }

    @Test
    void idleTicksAreSkipped() {
        AtomicInteger questions = new AtomicInteger();
        new MemoryWorker() {
            @Override
            public OptionalLong nextDue() {
                questions.incrementAndGet();
                return super.nextDue();
            }
        }.replay(Scenario.parse(
                        Scenarios.of(DELIVER_E1, "")
                                .toYaml()
                                .replace("horizon: 10", "horizon: 1000000")
                                .replace("at: 0", "at: 999999"),
                        "t"))
                .assertPassed();
        assertThat(questions).hasValue(5);
    }

    @Test
    void aWorkerThatNeverWaitsIsStopped() {
        MemoryWorker spinning = new MemoryWorker() {
            @Override
            long wait(DirectEngine.Reply refusal) {
                return 0;
            }
        };
        assertThatThrownBy(() -> spinning.replay(Scenarios.of(DELIVER_E1, fault("crm", "rate_limit_before_commit"))))
                .hasMessage(
                        "In scenario T at tick 0, the worker still has work due after 1040 steps. After a failed write, its nextDue() must move to a later tick.");
    }

    @Test
    void whatAWorkerThrowsAtABarrierIsNotSwallowed() {
        MemoryWorker broken = new MemoryWorker() {
            @Override
            public void deliver(Fact fact, String deliveryId, long tick) {
                if (fact.version() == 2) {
                    throw new IllegalArgumentException("full");
                }
                super.deliver(fact, deliveryId, tick);
            }
        };
        assertThatThrownBy(() -> broken.replay(Scenarios.of(E2_AFTER_CONTACT, "")))
                .hasMessage(
                        "In scenario T at tick 0, the worker's deliver() threw java.lang.IllegalArgumentException: full");
    }

    @Test
    void theDigestFollowsWhatHappened() {
        String digest = replay(DELIVER_E1, "").canonicalDigest();
        Run unkeyed = new MemoryWorker() {
            @Override
            DirectEngine.Reply write(Service service, Job job) {
                return engine.send(service, "POST", null, Map.of(), job.body);
            }
        }.replay(Scenarios.of(DELIVER_E1, ""));
        assertThat(digest)
                .matches("[0-9a-f]{64}")
                .isEqualTo(replay(DELIVER_E1, "").canonicalDigest())
                .isNotEqualTo(unkeyed.canonicalDigest());
    }

    @Test
    void anyMapperWritesARunWithTheDocumentedKeys() {
        JsonNode run = new ObjectMapper().valueToTree(replay(DELIVER_E1, ""));
        assertThat(run.fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "variant",
                        "engine",
                        "passed",
                        "valid",
                        "unreached_faults",
                        "unreached_tokens",
                        "retry_policy",
                        "initial_state",
                        "state",
                        "claims",
                        "timeline",
                        "violations",
                        "canonical_digest");
        assertThat(run.at("/claims/0"))
                .hasToString(
                        "{\"lead_id\":\"L1\",\"version\":1,\"state\":\"complete\",\"attempts\":0,\"next_due\":null,\"remaining\":[],\"phase\":\"done\"}");
        assertThat(run.at("/state/notifications/effects/0/after/0/booking_id").asText())
                .isEqualTo("calendar-1");
        assertThat(run.at("/retry_policy")).hasToString("{\"passed\":true,\"errors\":[]}");
    }
}
