package dev.aftermath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Faults;
import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.appointments.Worker;
import dev.aftermath.junit.ScenarioSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.faulttolerance.ExecutorHolder;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
@QuarkusTestResource(Upstream.class)
class ReplayerTest {
    @Inject
    Replayer replayer;

    @Inject
    Instance<OneLeadWorker> workers;

    @Inject
    Faults faults;

    @Inject
    ExecutorHolder faultTolerance;

    private static Scenario scenario(String id) {
        return Scenario.load(Path.of("src/test/scenarios", id + ".yaml"));
    }

    @ParameterizedTest
    @ScenarioSource("src/test/scenarios")
    void aUsersWorkerPasses(Scenario scenario) {
        assertThat(replayer.replay(scenario, workers.get()).assertPassed().engine())
                .isEqualTo("loopback-http");
    }

    @ParameterizedTest
    @CsvSource({"lost-contact-reply, 0", "crash, 1"})
    void faultToleranceRetriesALostReplyButNeitherRetriesNorFallsBackForADeadWorker(String id, long secondAttempt) {
        Run run = replayer.replay(scenario(id), workers.get());
        assertThat(run.state(Service.CRM).attempts())
                .map(ServiceState.Attempt::tick)
                .containsExactly(0L, secondAttempt);
    }

    @Test
    void anAddressIsLeftAloneOutsideAReplay() {
        OneLeadWorker worker = workers.get();
        assertThat(worker.people.state()).endsWith("/api/state");
        replayer.replay(scenario("crash"), worker).assertPassed();
        assertThat(worker.people.state()).endsWith("/api/state");
    }

    @Test
    void aClientWithNoAddressGetsAnEmptySandboxWhoseStateListsFaultedAttempts() {
        OneLeadWorker.Diary diary = workers.get().diary;
        assertThat(diary.state()).isEqualTo("{\"items\":[],\"effects\":[],\"attempts\":[]}");
        faults.target(OneLeadWorker.Diary.class)
                .http()
                .requests("PUT", "/items/{lead}")
                .respondsWith(429);
        assertThat(diary.put("L1", "k", "{\"lead_id\":\"L1\",\"version\":1}")).isEqualTo("gave up");
        assertThat(diary.state()).contains("\"outcome\":\"rate_limited\"");
    }

    @Test
    void aWorkerThatThrowsLeavesNothingBehind() {
        Worker broken = new OneLeadWorker();
        assertThatThrownBy(() -> replayer.replay(scenario("crash"), broken))
                .hasMessageStartingWith("In scenario crash at tick 0, the worker's deliver() threw");
        assertThat(workers.get().people.state()).endsWith("/api/state");
        replayer.replay(scenario("lost-contact-reply"), workers.get()).assertPassed();
    }

    @Test
    void aCrashLeavesNoTimeoutRunningToInterruptTheThreadLater() {
        int before = faultTolerance.getTimer().countScheduledTasks();
        replayer.replay(scenario("crash"), workers.get()).assertPassed();
        assertThat(faultTolerance.getTimer().countScheduledTasks()).isLessThanOrEqualTo(before);
    }
}
