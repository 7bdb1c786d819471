package dev.aftermath.leads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.Worker;
import dev.aftermath.leads.harness.Catalogue;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.harness.WorkerAdapter;
import dev.aftermath.leads.worker.AppointmentWorker;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The application's own bean, with its REST clients, against the sandboxes behind their fault proxies. */
@QuarkusTest
class CandidateTest {

    @Inject
    Replayer replayer;

    @Inject
    AppointmentWorker bean;

    @Inject
    ScenarioRunner runner;

    private Worker worker;

    @BeforeEach
    void startEmpty() {
        runner.emptyStore();
        // The bean keeps nothing in memory, so it is its own successor.
        worker = new WorkerAdapter("candidate", bean, UnaryOperator.identity());
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.leads.harness.Catalogue#all")
    void passes(Scenario scenario) {
        replayer.replay(scenario, worker).assertPassed();
    }

    @Test
    void retriesALostReplyUnderTheSameKey() {
        Run run = replayer.replay(Catalogue.load("FL04"), worker);
        assertThat(run.state(Service.CRM).attempts())
                .extracting(attempt -> attempt.key())
                .containsExactly("crm:lead-1:1:ensure", "crm:lead-1:1:ensure");
        assertThat(run.state(Service.CRM).activeItems()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"lead+tag@example.test", "Zoë 客 1", "a/b?c#d;e", "100%25", "{lead}", "'); DROP TABLE jobs; --"})
    void takesAnyTextAsALeadsId(String id) throws IOException {
        String yaml = Files.readString(Path.of("src/main/resources/scenarios/FL04.yaml"));
        Run run = replayer.replay(Scenario.parse(yaml.replace("lead-1", '"' + id + '"'), "odd-id.yaml"), worker)
                .assertPassed();
        assertThat(run.state(Service.NOTIFICATIONS).activeItems())
                .extracting(row -> row.leadId())
                .containsExactly(id);
    }
}
