package dev.aftermath.appointments;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.appointments.format.Json;
import dev.aftermath.report.Report;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one replay did, and its verdict. Jackson writes it as a run of {@code report.json}. */
@JsonNaming(SnakeCaseStrategy.class)
@JsonPropertyOrder({"variant", "engine", "passed", "valid"})
public record Run(
        @JsonIgnore Scenario scenario,
        String variant,
        String engine,
        List<String> unreachedFaults,
        List<String> unreachedTokens,
        RetryPolicy retryPolicy,
        Map<Service, ServiceState> initialState,
        Map<Service, ServiceState> state,
        List<WorkClaim> claims,
        List<TimelineEntry> timeline,
        List<RuleViolation> violations)
        implements Report.Run {
    private static final int MAX_REASONS = 20;

    /** Whether every token fired and every fault struck. */
    @JsonProperty
    public boolean valid() {
        return unreachedFaults.isEmpty() && unreachedTokens.isEmpty();
    }

    @Override
    public boolean passed() {
        return valid() && violations.isEmpty() && retryPolicy.passed();
    }

    public boolean shows(RuleSignature signature) {
        return violations.stream().anyMatch(violation -> violation.signature().equals(signature));
    }

    public ServiceState state(Service service) {
        return requireNonNull(state.get(service));
    }

    /** A SHA-256 over the scenario and all that happened. The engine is left out, since both must give the same. */
    @JsonProperty
    public String canonicalDigest() {
        return Json.sha256(List.of(
                scenario,
                variant,
                unreachedFaults,
                unreachedTokens,
                retryPolicy,
                initialState,
                state,
                claims,
                timeline,
                // Users keep digests, and those were made without this key.
                violations.stream()
                        .map(violation ->
                                Json.MAPPER.<ObjectNode>valueToTree(violation).without("offending"))
                        .toList()));
    }

    /** Why it didn't pass, one reason a line; empty where it did. */
    public List<String> reasons() {
        return Stream.of(
                        unreachedFaults.stream()
                                .map(
                                        id -> "Fault " + id
                                                + " never struck, so the run proves nothing about it. Check its service, lead, version, occurrence and through."),
                        unreachedTokens.stream()
                                .map(id -> "Token " + id + " never fired, because the run didn't reach its barrier."),
                        violations.stream().map(RuleViolation::toString),
                        retryPolicy.errors().stream().map(RetryPolicy.Breach::toString))
                .flatMap(Function.identity())
                .toList();
    }

    /** Fails with the reasons, and the witness of the first violation. */
    public Run assertPassed() {
        if (passed()) {
            return this;
        }
        List<String> reasons = reasons();
        StringJoiner message = new StringJoiner("\n  ")
                .add("Scenario " + scenario.id() + " (" + scenario.title() + ") failed for " + variant + ":");
        reasons.stream().limit(MAX_REASONS).forEach(message::add);
        if (reasons.size() > MAX_REASONS) {
            message.add("and " + (reasons.size() - MAX_REASONS) + " more");
        }
        if (!violations.isEmpty() && !violations.get(0).witness().isEmpty()) {
            message.add("Witness of " + violations.get(0).signature().rule() + ":");
            violations.get(0).witness().forEach(entry -> message.add("  " + entry));
        }
        throw new AssertionError(message.toString());
    }
}
