package dev.aftermath.leads.harness.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.appointments.Replayer;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Catalogue;
import dev.aftermath.leads.harness.n8n.Execution;
import dev.aftermath.leads.harness.n8n.N8n;
import dev.aftermath.leads.harness.n8n.N8nWorker;
import dev.aftermath.quarkus.appointments.AppointmentServices;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.inject.Instance;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "n8n-check",
        description = "Runs the workflow in a real n8n, through the fault proxies, and judges it by the same rules.")
final class N8nCheckCommand implements Callable<Integer> {

    private static final List<String> SCENARIOS =
            List.of("FL01", "FL02", "FL04", "FL05", "FL06", "closed-after-confirmation", "closed-before-request");

    record Case(String id, boolean passed, List<String> failures, List<Execution> executions, Run run) {}

    record Result(int schemaVersion, boolean passed, String n8nVersion, List<Case> cases) {}

    @Option(names = "--executable", paramLabel = "PATH", description = "The n8n program. Default: n8n on the PATH.")
    Path executable = Path.of("n8n");

    @Option(
            names = "--work-dir",
            paramLabel = "DIR",
            required = true,
            description = "Where n8n's database and logs go, in a new folder.")
    @Nullable
    Path workDir;

    @Option(names = "--out", paramLabel = "FILE", description = "Write the results as JSON.")
    @Nullable
    Path out;

    @Option(names = "--workflow", paramLabel = "FILE", description = "An export of your own. Default: the bundled one.")
    @Nullable
    Path workflow;

    @Option(
            names = "--scenario",
            paramLabel = "ID|FILE",
            description = "Run this in place of the usual seven. It may be repeated.")
    List<String> names = new ArrayList<>();

    @Mixin
    Terminal terminal;

    private final Instance<Replayer> wire;
    private final Instance<AppointmentServices> services;

    N8nCheckCommand(Instance<Replayer> wire, Instance<AppointmentServices> services) {
        this.wire = wire;
        this.services = services;
    }

    @Override
    public Integer call() {
        FileAccess files = new FileAccess().reads(workflow).reads(executable);
        List<Scenario> scenarios = names.isEmpty()
                ? SCENARIOS.stream().map(Catalogue::load).toList()
                : names.stream().map(name -> Scenarios.byIdOrFile(name, files)).toList();
        files.writes(out);
        for (Scenario scenario : scenarios) {
            if (!N8nWorker.supports(scenario)) {
                throw new BadInput("Scenario " + scenario.id()
                        + " crashes or restarts the worker, which n8n-check can't do to n8n. Choose another.");
            }
        }
        ObjectNode export = export();
        N8n n8n = new N8n(executable, requireNonNull(workDir));
        String version = n8n.version();
        terminal.line("n8n " + version + ", working in " + n8n.home());
        n8n.load(export);
        List<Case> cases =
                scenarios.stream().map(scenario -> check(scenario, n8n)).toList();
        long good = cases.stream().filter(Case::passed).count();
        boolean passed = good == cases.size();
        terminal.line(
                (passed ? "PASSED: " : "FAILED: ") + good + "/" + cases.size() + " scenarios passed in n8n " + version);
        if (out != null) {
            ReportFiles.writeJson(out, new Result(1, passed, version, cases));
        }
        return AftermathCommand.exitCode(passed);
    }

    private Case check(Scenario scenario, N8n n8n) {
        terminal.progress(scenario.toString());
        N8nWorker worker = new N8nWorker(n8n, services.get()::address);
        Run run = wire.get().replay(scenario, worker);
        List<String> failures = Stream.concat(
                        worker.executions().stream().map(Execution::error).filter(Objects::nonNull),
                        run.reasons().stream())
                .toList();
        terminal.line((failures.isEmpty() ? "PASS " : "FAIL ") + scenario + " ("
                + String.join(
                        ", ",
                        Terminal.count(worker.executions().size(), "execution"),
                        Terminal.count(
                                run.state().values().stream()
                                        .mapToLong(state -> state.attempts().size())
                                        .sum(),
                                "write"),
                        Terminal.count(
                                run.state().values().stream()
                                        .mapToLong(state ->
                                                state.committedEffects().size())
                                        .sum(),
                                "effect"))
                + ")");
        new Story(terminal).some("       ", failures);
        return new Case(scenario.id(), failures.isEmpty(), failures, worker.executions(), run);
    }

    private ObjectNode export() {
        try (InputStream in = workflow == null
                ? N8n.class.getResourceAsStream("/n8n/lead-to-appointment.json")
                : Files.newInputStream(workflow)) {
            JsonNode read = new ObjectMapper().readTree(in);
            // The editor exports one workflow, and n8n's command line a list.
            if ((read.size() == 1 && read.isArray() ? read.get(0) : read) instanceof ObjectNode export
                    && export.has("nodes")) {
                return export;
            }
            throw new BadInput(workflow + " is not the export of one n8n workflow. Download it from n8n's editor.");
        } catch (IOException failure) {
            throw new BadInput("Can't read " + workflow + " as JSON ("
                    + failure.getClass().getSimpleName() + "). Name the export of one n8n workflow.");
        }
    }
}
