package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Catalogue;
import dev.aftermath.leads.harness.Engine;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.harness.SuiteCase;
import dev.aftermath.report.JUnitXml;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.inject.Instance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "suite", description = "Runs every scenario with the candidate and with each declared mutation.")
final class SuiteCommand implements Callable<Integer> {

    record Result(int schemaVersion, boolean passed, Engine engine, boolean repeated, List<SuiteCase> cases) {}

    @Parameters(paramLabel = "PATH", description = "Scenario files and folders. Default: the bundled scenarios.")
    List<Path> paths = List.of();

    @Option(names = "--out", paramLabel = "FILE", description = "Write the results as JSON.")
    @Nullable
    Path out;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
    @Nullable
    Path junit;

    @Option(names = "--repeat", description = "Run the candidate twice, and compare the digests.")
    boolean repeat;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            converter = Shard.Converter.class,
            description = "Run the Ith of N parts, counting from 1.")
    Shard shard = new Shard(1, 1);

    @Mixin
    EngineOption engine;

    @Mixin
    Terminal terminal;

    private final Instance<ScenarioRunner> runner;

    SuiteCommand(Instance<ScenarioRunner> runner) {
        this.runner = runner;
    }

    @Override
    public Integer call() {
        FileAccess files = new FileAccess();
        List<Scenario> scenarios = shard.of(
                paths.isEmpty()
                        ? Catalogue.all()
                        : paths.stream()
                                .flatMap(path -> Scenario.files(path).stream())
                                .map(file -> Scenarios.load(file, files))
                                .toList());
        files.writes(out).writes(junit);
        if (scenarios.isEmpty()) {
            throw new BadInput("Shard " + shard.index() + "/" + shard.count()
                    + " has no scenario. Use no more shards than there are scenarios.");
        }
        List<SuiteCase> cases = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            terminal.progress("[" + (cases.size() + 1) + "/" + scenarios.size() + "] " + scenario.id());
            SuiteCase result =
                    SuiteCase.run(scenario, variant -> runner.get().replay(scenario, variant, engine.get()), repeat);
            terminal.line((result.passed() ? "PASS " : "FAIL ") + scenario);
            new Story(terminal).some("       ", result.failures());
            cases.add(result);
        }
        boolean passed = cases.stream().allMatch(SuiteCase::passed);
        terminal.line((passed ? "PASSED" : "FAILED") + " (" + engine.get() + "): " + summary(cases));
        if (out != null) {
            ReportFiles.writeJson(out, new Result(1, passed, engine.get(), repeat, cases));
        }
        if (junit != null) {
            JUnitXml.write(
                    junit,
                    "aftermath",
                    cases.stream()
                            .map(result -> new JUnitXml.Case(result.id(), result.time(), result.failures()))
                            .toList());
        }
        return AftermathCommand.exitCode(passed);
    }

    private String summary(List<SuiteCase> cases) {
        List<SuiteCase.Mutation> mutations =
                cases.stream().flatMap(result -> result.mutations().stream()).toList();
        return share(cases, SuiteCase::candidatePassed) + " candidates passed, "
                + share(mutations, SuiteCase.Mutation::detected) + " mutations detected"
                + (repeat
                        ? ", " + share(cases, result -> Boolean.TRUE.equals(result.deterministic()))
                                + " digests repeated"
                        : "");
    }

    private static <T> String share(List<T> all, Predicate<T> good) {
        return all.stream().filter(good).count() + "/" + all.size();
    }
}
