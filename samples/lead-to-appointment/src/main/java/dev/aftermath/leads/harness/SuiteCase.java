package dev.aftermath.leads.harness;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.leads.harness.variants.Variant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one scenario: the candidate must pass, and each declared mutation must show its target.
 *
 * @param deterministic whether a second run of the candidate had the same digest, or null where there was none
 * @param failures why the case failed, one reason each
 */
public record SuiteCase(
        String id,
        String file,
        boolean candidatePassed,
        @Nullable Boolean deterministic,
        String candidateDigest,
        List<WorkClaim> claims,
        Map<Service, Integer> committedEffects,
        List<RuleViolation> violations,
        List<Mutation> mutations,
        List<String> failures,
        @JsonIgnore Duration time) {

    /** What a variant did. {@code signatures} has all its violations, the target among them or not. */
    public record Mutation(String variant, RuleSignature target, boolean detected, List<String> signatures) {}

    public static SuiteCase run(Scenario scenario, Function<Variant, Run> replay, boolean repeat) {
        long start = System.nanoTime();
        Run candidate = replay.apply(Variant.CANDIDATE);
        List<String> failures = new ArrayList<>(candidate.reasons());
        String digest = candidate.canonicalDigest();
        Boolean deterministic =
                repeat ? digest.equals(replay.apply(Variant.CANDIDATE).canonicalDigest()) : null;
        if (Boolean.FALSE.equals(deterministic)) {
            failures.add("A second run of the candidate had another digest.");
        }
        List<Mutation> mutations = new ArrayList<>();
        for (Scenario.Mutation declared : scenario.mutations()) {
            Run unsafe = replay.apply(Variant.declared(scenario, declared));
            Optional<String> miss = miss(unsafe, declared.target());
            miss.ifPresent(failures::add);
            mutations.add(new Mutation(declared.variant(), declared.target(), miss.isEmpty(), signatures(unsafe)));
        }
        Map<Service, Integer> effects = new TreeMap<>();
        candidate
                .state()
                .forEach((service, state) ->
                        effects.put(service, state.committedEffects().size()));
        return new SuiteCase(
                scenario.id(),
                scenario.origin().file(),
                candidate.passed(),
                deterministic,
                digest,
                candidate.claims(),
                effects,
                candidate.violations(),
                mutations,
                failures,
                Duration.ofNanos(System.nanoTime() - start));
    }

    /** Why an unsafe run is no evidence of its declared target, if it isn't. */
    public static Optional<String> miss(Run unsafe, RuleSignature target) {
        String missed = unsafe.variant() + " missed its declared target " + target + ": ";
        if (!unsafe.valid()) {
            return Optional.of(
                    missed + "its run is invalid. " + unsafe.reasons().get(0));
        }
        String shown = unsafe.violations().isEmpty()
                ? "no violation"
                : signatures(unsafe).stream().limit(10).collect(joining(", "));
        return unsafe.shows(target) ? Optional.empty() : Optional.of(missed + "it shows " + shown + ".");
    }

    private static List<String> signatures(Run run) {
        return run.violations().stream()
                .map(violation -> violation.signature().toString())
                .sorted()
                .toList();
    }

    public boolean passed() {
        return failures.isEmpty();
    }
}
