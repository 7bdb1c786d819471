package dev.aftermath.leads.harness.cli;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.appointments.ScenarioReduction;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a replay in a few lines: the faults, what each worker left and claimed, and what is wrong with that. */
record Story(Terminal terminal) {

    private static final int MOST_LINES = 6;

    void opening(Scenario scenario) {
        terminal.line(scenario.toString());
        some("  ", scenario.faults().stream().map(Story::fault).toList());
    }

    /** The witness is that of {@code target} where the run shows it, and otherwise of the first violation. */
    void run(Run run, @Nullable RuleSignature target) {
        terminal.line("");
        terminal.line(run.variant() + (run.passed() ? " PASSED" : " FAILED") + " (" + run.engine() + ")");
        terminal.line("  left "
                + Stream.of(Service.values())
                        .map(service ->
                                Terminal.count(run.state(service).activeItems().size(), service.noun()))
                        .collect(joining(", "))
                + " after "
                + Terminal.count(
                        run.state().values().stream()
                                .mapToLong(state -> state.attempts().size())
                                .sum(),
                        "write"));
        some("  ", run.claims().stream().map(Story::claim).toList());
        some("  ", run.reasons());
        run.violations().stream()
                .min(Comparator.comparing(violation -> !violation.signature().equals(target)))
                .filter(violation -> !violation.witness().isEmpty())
                .ifPresent(violation -> {
                    terminal.line("  witness of " + violation.signature() + ":");
                    some("    ", violation.witness());
                });
    }

    void reduction(ScenarioReduction reduction) {
        terminal.line("Reduction: " + reduction.status().word()
                + (reduction.scenario() == null
                        ? ". " + reduction.reason()
                        : ", from " + Terminal.count(reduction.originalTokens(), "token") + " to "
                                + reduction.remainingTokens() + " in " + Terminal.count(reduction.replayPairs(), "pair")
                                + " of replays; " + minimality(reduction)));
    }

    private static String minimality(ScenarioReduction reduction) {
        return switch (reduction.minimality()) {
            case DELETION_MINIMAL_WITHIN_OPTIONAL_TOKEN_GRAMMAR -> "no other token can go alone";
            case NOT_PROVEN, NOT_CHECKED -> "more may be able to go";
        };
    }

    void some(String indent, List<?> lines) {
        lines.stream().limit(MOST_LINES).forEach(line -> terminal.line(indent + line));
        if (lines.size() > MOST_LINES) {
            terminal.line(indent + "and " + (lines.size() - MOST_LINES) + " more");
        }
    }

    private static String claim(WorkClaim claim) {
        String rest = claim.remaining().stream().map(Service::word).collect(joining(", "));
        return "claims " + claim.leadId() + " v" + claim.version() + " "
                + claim.state().word() + (rest.isEmpty() ? "" : ", with " + rest + " to do");
    }

    private static String fault(ScenarioFault fault) {
        String write = (fault.occurrence() == null ? "every write" : "write " + fault.occurrence()) + " of "
                + fault.leadId() + " v" + fault.version();
        return "fault " + fault.id() + ": " + fault.service().word()
                + switch (fault.mode()) {
                    case TIMEOUT_AFTER_COMMIT -> " commits " + write + ", and the reply is lost";
                    case CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT ->
                        " commits " + write + ", and the worker dies before it records that";
                    case RATE_LIMIT_BEFORE_COMMIT ->
                        " answers " + write + " with 429, Retry-After " + fault.retryAfter();
                    case UNAVAILABLE_BEFORE_COMMIT ->
                        " answers " + write + " with 503, Retry-After " + fault.retryAfter();
                }
                + (fault.through() == null ? "" : ", through tick " + fault.through());
    }
}
