package dev.aftermath.appointments.rules;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.rules.Evidence.Place;
import dev.aftermath.appointments.services.Ledger;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs every rule, and keeps the first violation of each signature. */
public final class Violations {
    private static final int MAX_WITNESSES = 12;
    private static final int MAX_ROWS_NAMED = 3;
    private static final Comparator<RuleSignature> ORDER = Comparator.comparing(RuleSignature::rule)
            .thenComparing(RuleSignature::leadId)
            .thenComparingInt(RuleSignature::version)
            .thenComparing(RuleSignature::service);

    private final Ledger ledger;
    private final Map<RuleSignature, RuleViolation> found = new TreeMap<>(ORDER);
    private final Set<String> leads = new HashSet<>();

    private Violations(Ledger ledger) {
        this.ledger = ledger;
    }

    public static List<RuleViolation> in(
            Scenario scenario, Map<Service, ServiceState> initial, Ledger ledger, List<WorkClaim> claims) {
        Evidence evidence = new Evidence(scenario, initial, ledger, claims);
        Violations violations = new Violations(ledger);
        new ExpectationRules(evidence, violations).check();
        new EffectRules(evidence, violations).check();
        // Last, since an unmet claim counts only for a lead with no other violation.
        new ClaimRules(evidence, violations).check();
        return List.copyOf(violations.found.values());
    }

    void add(Rule rule, Place place, int version, String expected, String actual, List<Long> witness) {
        add(new RuleSignature(rule, place.service().word(), place.leadId(), version), expected, actual, witness);
    }

    void add(RuleSignature signature, String expected, String actual, List<Long> witness) {
        leads.add(signature.leadId());
        found.computeIfAbsent(
                signature,
                first -> new RuleViolation(
                        signature,
                        expected,
                        actual,
                        witness.stream()
                                .distinct()
                                .sorted()
                                .limit(MAX_WITNESSES)
                                .map(ledger::entry)
                                .toList()));
    }

    boolean concern(String lead) {
        return leads.contains(lead);
    }

    static String describe(List<Row> rows) {
        return rows.isEmpty()
                ? "none"
                : rows.stream().limit(MAX_ROWS_NAMED).map(Violations::describe).collect(joining(" and "))
                        + (rows.size() > MAX_ROWS_NAMED ? " and " + (rows.size() - MAX_ROWS_NAMED) + " more" : "");
    }

    static String describe(Row row) {
        return row.id() + " "
                + describe(new RowSpec(
                        row.leadId(),
                        row.version(),
                        row.slot(),
                        row.displayName(),
                        row.status(),
                        row.operatorTags(),
                        row.crmId(),
                        row.bookingId(),
                        null));
    }

    static String describe(RowSpec row) {
        return Stream.of(
                        part("v", row.version()),
                        part("slot ", row.slot()),
                        part("", row.displayName()),
                        part("", row.status() == null ? null : row.status().word()),
                        part("tags ", row.operatorTags()),
                        part("contact ", row.crmId()),
                        part("booking ", row.bookingId()))
                .flatMap(Optional::stream)
                .collect(joining(", ", "(", ")"));
    }

    private static Optional<String> part(String label, @Nullable Object value) {
        return Optional.ofNullable(value).map(given -> label + given);
    }
}
