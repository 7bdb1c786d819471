package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioReduction;
import dev.aftermath.appointments.engine.ReplayReport;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.harness.SuiteCase;
import dev.aftermath.leads.harness.variants.Variant;
import dev.aftermath.report.ReportFiles;
import jakarta.enterprise.inject.Instance;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Runs an unsafe variant and the candidate, and writes report.json and report.html.")
final class ReplayCommand implements Callable<Integer> {

    @Parameters(paramLabel = "ID|FILE", description = "A bundled scenario's id, or a scenario file.")
    String name;

    @Option(names = "--out", paramLabel = "DIR", description = "Where the reports go. Default: reports/<id>.")
    @Nullable
    Path out;

    @Option(
            names = "--variant",
            paramLabel = "NAME",
            description = "The unsafe variant. Default: the scenario's first mutation.")
    @Nullable
    String variantName;

    @Option(
            names = "--reduce",
            description = "Delete the tokens that the failure doesn't need, and write reduced.yaml.")
    boolean reduce;

    @Mixin
    EngineOption engine;

    @Mixin
    Terminal terminal;

    private final Instance<ScenarioRunner> runner;
    private int replays;

    ReplayCommand(Instance<ScenarioRunner> runner) {
        this.runner = runner;
    }

    @Override
    public Integer call() {
        FileAccess files = new FileAccess();
        Scenario scenario = Scenarios.byIdOrFile(name, files);
        // An id is any text, and must not lead out of the folder.
        Path folder = out != null ? out : Path.of("reports", scenario.id().replaceAll("^\\.|[^\\w.-]", "_"));
        Path reduced = folder.resolve("reduced.yaml");
        files.writes(folder.resolve("report.json"))
                .writes(folder.resolve("report.html"))
                .writes(reduce ? reduced : null);
        Optional<Scenario.Mutation> declared = scenario.mutations().stream()
                .filter(mutation -> variantName == null || mutation.variant().equals(variantName))
                .findFirst();
        Variant variant = Optional.ofNullable(variantName)
                .or(() -> declared.map(Scenario.Mutation::variant))
                .map(id -> Variant.named(id, BadInput::new))
                .orElse(null);
        RuleSignature target = declared.map(Scenario.Mutation::target).orElse(null);

        Story story = new Story(terminal);
        story.opening(scenario);
        Run unsafe = variant == null ? null : replay(scenario, variant);
        if (unsafe != null) {
            story.run(unsafe, target);
            if (target != null) {
                SuiteCase.miss(unsafe, target).ifPresent(miss -> terminal.line("  " + miss));
            }
        }
        Run candidate = replay(scenario, Variant.CANDIDATE);
        story.run(candidate, null);

        terminal.line("");
        ScenarioReduction reduction = reduce ? reduce(scenario, unsafe, target) : null;
        if (reduction != null) {
            story.reduction(reduction);
        }
        Optional.ofNullable(reduction)
                .flatMap(found -> found.writeTo(folder))
                .ifPresentOrElse(file -> terminal.line("Reduced scenario: " + file), () -> files.deleteStale(reduced));
        terminal.line("Report: " + ReportFiles.write(folder, ReplayReport.of(unsafe, candidate, reduction)));
        return AftermathCommand.exitCode(candidate.passed());
    }

    private ScenarioReduction reduce(Scenario scenario, @Nullable Run unsafe, @Nullable RuleSignature declared) {
        if (unsafe == null) {
            return ScenarioReduction.notEligible(
                    scenario, "There is no unsafe variant to compare with. Name one with --variant.");
        }
        if (declared == null && unsafe.violations().isEmpty()) {
            return ScenarioReduction.notEligible(scenario, unsafe.variant() + " shows no violation to keep.");
        }
        RuleSignature target =
                declared != null ? declared : unsafe.violations().get(0).signature();
        Variant variant = Variant.named(unsafe.variant(), BadInput::new);
        // The reduced file declares this mutation alone: the others may need the tokens that go.
        Scenario subject = scenario.withMutation(new Scenario.Mutation(unsafe.variant(), target));
        return ScenarioReduction.of(
                subject, target, smaller -> replay(smaller, variant), smaller -> replay(smaller, Variant.CANDIDATE));
    }

    private Run replay(Scenario scenario, Variant variant) {
        terminal.progress("[replay " + ++replays + "] " + variant + ", "
                + Terminal.count(scenario.schedule().size(), "token"));
        return runner.get().replay(scenario, variant, engine.get());
    }
}
