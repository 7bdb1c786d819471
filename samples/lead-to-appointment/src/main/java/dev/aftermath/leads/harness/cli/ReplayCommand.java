package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Bench;
import dev.aftermath.leads.harness.SuiteCase;
import dev.aftermath.leads.harness.variants.Variant;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.inject.Instance;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Runs an unsafe variant and the candidate, and writes report.json and report.html.")
final class ReplayCommand implements Callable<Integer> {

    record Report(int schemaVersion, Scenario scenario, boolean synthetic, Map<String, Run> runs) {}

    @Parameters(paramLabel = "ID|FILE", description = "A bundled scenario's id, or a scenario file.")
    String name;

    @Option(names = "--out", paramLabel = "DIR", description = "Where the reports go. Default: reports/<id>.")
    @Nullable Path out;

    @Option(names = "--variant", paramLabel = "NAME", description = "The unsafe variant. Default: the scenario's first mutation.")
    @Nullable String variantName;

    @Mixin EngineOption engine;
    @Mixin Terminal terminal;

    private final Instance<Bench> bench;

    ReplayCommand(Instance<Bench> bench) { this.bench = bench; }

    @Override
    public Integer call() {
        Scenario scenario = Scenarios.byIdOrFile(name);
        Optional<Scenario.Mutation> declared = scenario.mutations().stream()
                .filter(mutation -> variantName == null || mutation.variant().equals(variantName)).findFirst();
        Variant variant = Optional.ofNullable(variantName).or(() -> declared.map(Scenario.Mutation::variant))
                .map(id -> Variant.named(id, BadInput::new)).orElse(null);
        RuleSignature target = declared.map(Scenario.Mutation::target).orElse(null);

        Story story = new Story(terminal);
        story.opening(scenario);
        Map<String, Run> runs = new LinkedHashMap<>();
        if (variant != null) {
            Run unsafe = replay(scenario, variant);
            runs.put("unsafe", unsafe);
            story.run(unsafe, target);
            if (target != null) {
                SuiteCase.miss(unsafe, target).ifPresent(miss -> terminal.line("  " + miss));
            }
        }
        Run candidate = replay(scenario, Variant.CANDIDATE);
        runs.put("candidate", candidate);
        story.run(candidate, null);

        terminal.line("");
        // An id is any text, and must not lead out of the folder.
        Path folder = out != null ? out : Path.of("reports", scenario.id().replaceAll("^\\.|[^\\w.-]", "_"));
        terminal.line("Report: " + ReportFiles.write(folder, new Report(1, scenario, true, runs)));
        return AftermathCommand.exitCode(candidate.passed());
    }

    private Run replay(Scenario scenario, Variant variant) { return bench.get().replay(scenario, variant, engine.get()); }
}
