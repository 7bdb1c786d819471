package dev.aftermath.appointments;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.aftermath.report.AtomicFile;
import dev.aftermath.report.Report;
import dev.aftermath.search.Reducer;
import dev.aftermath.search.Reducer.Verdict;
import dev.aftermath.search.Reduction;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scenario without the tokens that its failure doesn't need. Jackson writes it as {@code reduction} in {@code report.json}.
 *
 * @param reason what the replays of the whole scenario showed, or why there were none
 * @param scenario the reduced one, or null where the failure was never shown
 */
@JsonNaming(SnakeCaseStrategy.class)
public record ScenarioReduction(
        Outcome status,
        Minimality minimality,
        String reason,
        @Nullable RuleSignature signature,
        int originalTokens,
        int remainingTokens,
        int replayPairs,
        List<Deletion> evidence,
        @Nullable Scenario scenario)
        implements Report.Reduction {

    private static final int BUDGET = 1000;

    public enum Outcome implements Word {
        REPRODUCED,
        TARGET_NOT_REPRODUCED,
        BUDGET_EXHAUSTED,
        NOT_ELIGIBLE
    }

    public enum Minimality implements Word {
        DELETION_MINIMAL_WITHIN_OPTIONAL_TOKEN_GRAMMAR,
        NOT_PROVEN,
        NOT_CHECKED
    }

    /** One deletion that was tried. */
    @JsonNaming(SnakeCaseStrategy.class)
    public record Deletion(String tokenId, Token.Kind action, boolean deleted, String reason) {}

    /**
     * Deletes optional tokens for as long as the unsafe worker shows the target and the candidate passes.
     *
     * @param unsafe replays a scenario against a fresh worker, as {@code candidate} does
     */
    public static ScenarioReduction of(
            Scenario scenario,
            RuleSignature target,
            Function<Scenario, Run> unsafe,
            Function<Scenario, Run> candidate) {
        if (scenario.reduction() != null && !scenario.reduction().eligible()) {
            return notEligible(scenario, "The scenario says 'eligible: false'.");
        }
        Reduction<Token> result = Reducer.reduce(scenario.schedule(), Token::optional, BUDGET, tokens -> {
            Scenario smaller = scenario.withSchedule(tokens);
            return judge(target, unsafe.apply(smaller), () -> candidate.apply(smaller));
        });
        return new ScenarioReduction(
                switch (result.stop()) {
                    case MINIMAL -> Outcome.REPRODUCED;
                    case NOT_REPRODUCED -> Outcome.TARGET_NOT_REPRODUCED;
                    case BUDGET_EXHAUSTED -> Outcome.BUDGET_EXHAUSTED;
                },
                switch (result.stop()) {
                    case MINIMAL -> Minimality.DELETION_MINIMAL_WITHIN_OPTIONAL_TOKEN_GRAMMAR;
                    case NOT_REPRODUCED -> Minimality.NOT_CHECKED;
                    case BUDGET_EXHAUSTED -> Minimality.NOT_PROVEN;
                },
                result.baseline().reason(),
                target,
                scenario.schedule().size(),
                result.remaining().size(),
                result.runs(),
                result.deletions().stream()
                        .map(tried -> new Deletion(
                                tried.item().tokenId(),
                                tried.item().action(),
                                tried.verdict().reproduced(),
                                tried.verdict().reason()))
                        .toList(),
                result.baseline().reproduced() ? scenario.withSchedule(result.remaining()) : null);
    }

    public static ScenarioReduction notEligible(Scenario scenario, String reason) {
        int tokens = scenario.schedule().size();
        return new ScenarioReduction(
                Outcome.NOT_ELIGIBLE, Minimality.NOT_CHECKED, reason, null, tokens, tokens, 0, List.of(), null);
    }

    /** A valid run has reached every fault, so the required ones need no check of their own. */
    private static Verdict judge(RuleSignature target, Run unsafe, Supplier<Run> replayCandidate) {
        if (!unsafe.valid()) {
            return Verdict.lost(
                    "The unsafe run is not valid. " + unsafe.reasons().get(0));
        }
        if (!unsafe.shows(target)) {
            return Verdict.lost("The unsafe run doesn't show " + target + ".");
        }
        Run candidate = replayCandidate.get();
        if (!candidate.passed()) {
            return Verdict.lost(
                    "The candidate fails too. " + candidate.reasons().get(0));
        }
        return Verdict.reproduced("The unsafe run shows the target, and the candidate passes.");
    }

    /** Writes {@code reduced.yaml} into a folder, where there is a reduced scenario. */
    public Optional<Path> writeTo(Path folder) {
        if (scenario == null) {
            return Optional.empty();
        }
        Path file = folder.resolve("reduced.yaml");
        AtomicFile.write(file, scenario.toYaml());
        return Optional.of(file);
    }
}
