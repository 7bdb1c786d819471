package dev.aftermath.corpus.waits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.corpus.provider.OneConnectionClient;
import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class WaitsTest extends CorpusTest {
    @RestClient
    OneConnectionClient patient;

    @ParameterizedTest
    @ValueSource(strings = {"annotation", "asynchronous", "mutiny", "event-loop", "sleep", "timer"})
    void t1BackOffWithNoKey(String way) {
        assertFinds(post("/retried-charges/" + way + "/false"), "duplicate_effect");
    }

    @ParameterizedTest
    @ValueSource(strings = {"annotation", "asynchronous", "mutiny", "event-loop", "sleep", "timer"})
    void t1Twin(String way) {
        assertSafe(post("/retried-charges/" + way + "/true"));
    }

    @Test
    void t4ChargesAfterItsAnswerWithNoKey() {
        assertFinds(post("/late-charges/afterwards/false"), "duplicate_effect");
    }

    /** The key mends the retries. The charge still waits only in memory, so a crash loses it, as in K1. */
    @Test
    void t4Twin() {
        explorer.without("crashes")
                .explore(post("/late-charges/afterwards/true"))
                .assertSafe();
    }

    @Test
    void t5TimeOutIsTakenForAFailure() {
        assertFinds(post("/late-charges/timed/422"), "false_failure");
    }

    @Test
    void t5Twin() {
        assertSafe(post("/late-charges/timed/504"));
    }

    @Test
    void t6ConflictIsTakenForADecline() {
        assertFinds(post("/late-charges/conflict/402"), "false_failure");
    }

    @Test
    void t6Twin() {
        assertSafe(post("/late-charges/conflict/503"));
    }

    @Test
    void t7OneOfTwelveWritesHasNoKey() {
        assertFinds(post("/late-charges/many/12/7"), "duplicate_effect");
    }

    @Test
    void t7Twin() {
        assertSafe(post("/late-charges/many/12/0"));
    }

    @Test
    void theMenuIsChangedWithoutRetypingIt() {
        Exploration exploration = explorer.depth(1)
                .also("closes", "fails-with:40001")
                .without("hangs", "responds-with", "loses-reply", "repeats", "overlaps", "races", "crashes")
                .explore(post("/late-charges/conflict/503"));

        assertThat(exploration.toString())
                .contains("Tried: resets, commits-then-responds-with, delivers-late, holds, closes.");
        assertThatThrownBy(() -> explorer.without("hnags")).hasMessageContaining("hnags");
    }

    @Test
    void theTimeLimitEndsARunThatWaits() {
        CountDownLatch never = new CountDownLatch(1);
        Explorer.Operation charge = post("/late-charges/conflict/503");

        Exploration exploration = explorer.timeLimit(Duration.ofSeconds(2))
                .deadline(Duration.ofHours(1))
                .explore(trial -> {
                    Claim claim = charge.run(trial);
                    if (claim == Claim.UNKNOWN) {
                        never.await();
                    }
                    return claim;
                });

        assertThat(exploration.findings()).isEmpty();
        assertThat(exploration.gaps()).singleElement().asString().startsWith("The time limit of 2 s ran out");
    }

    @Test
    void aCallWithNoTimeOutIsNamedAndIsNoFinding() {
        Exploration exploration = explorer.depth(1).explore(trial -> {
            try {
                patient.charge(trial.id(), new ProviderApi.Charge(trial.id(), "goods", 1250));
                return Claim.SUCCEEDED;
            } catch (ProcessingException | WebApplicationException failed) {
                return Claim.UNKNOWN;
            }
        });

        exploration.assertSafe();
        assertThat(exploration.toString())
                .contains("Aftermath found no time-out for rest-client:one-connection POST /charges");
    }
}
