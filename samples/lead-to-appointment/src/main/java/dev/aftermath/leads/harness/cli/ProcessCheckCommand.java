package dev.aftermath.leads.harness.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.appointments.Token;
import dev.aftermath.leads.harness.process.ProcessWorker;
import dev.aftermath.quarkus.appointments.AppointmentServices;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.inject.Instance;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "process-check",
        description = "Kills a real worker process after an external write, and starts another on the same store.")
final class ProcessCheckCommand implements Callable<Integer> {

    record Result(
            String scenario,
            List<ProcessWorker.Ended> processes,
            @JsonUnwrapped Run run) {}

    @Option(
            names = "--scenario",
            paramLabel = "ID|FILE",
            description = "A scenario with a crash fault or a restart. Default: FL19.")
    String name = "FL19";

    @Option(names = "--out", paramLabel = "FILE", description = "Write the result as JSON.")
    @Nullable
    Path out;

    @Mixin
    Terminal terminal;

    private final Instance<Replayer> wire;
    private final AppointmentServices services;

    ProcessCheckCommand(Instance<Replayer> wire, AppointmentServices services) {
        this.wire = wire;
        this.services = services;
    }

    @Override
    public Integer call() {
        FileAccess files = new FileAccess();
        Scenario scenario = Scenarios.byIdOrFile(name, files);
        files.writes(out);
        if (!killsTheWorker(scenario)) {
            throw new BadInput(
                    scenario.id()
                            + " has no crash fault and no restart_worker token, so no process would be killed. Add one, or try FL19.");
        }
        Story story = new Story(terminal);
        story.opening(scenario);
        Result result;
        try (ProcessWorker worker = new ProcessWorker(services::address)) {
            Run run = wire.get().replay(scenario, worker);
            result = new Result(scenario.id(), worker.finish(), run);
        }
        story.run(result.run(), null);
        story.some(
                "  ",
                result.processes().stream()
                        .map(process -> "process " + process.pid() + " ended at tick " + process.tick()
                                + " with return code " + process.returncode())
                        .toList());
        if (out != null) {
            ReportFiles.writeJson(out, result);
        }
        return AftermathCommand.exitCode(result.run().passed());
    }

    private static boolean killsTheWorker(Scenario scenario) {
        return scenario.faults().stream()
                        .anyMatch(
                                fault -> fault.mode() == ScenarioFault.Mode.CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT)
                || scenario.schedule().stream().anyMatch(token -> token.action() == Token.Kind.RESTART_WORKER);
    }
}
