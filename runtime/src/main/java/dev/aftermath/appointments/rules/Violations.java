package dev.aftermath.appointments.rules;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.check.Check;
import dev.aftermath.check.Result;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every rule as one check, which keeps the first violation of each signature. */
public final class Violations implements Check<Evidence, RuleViolation> {
    private static final Check<Evidence, RuleViolation> RULES =
            Check.all(List.of(ExpectationRules.ALL, EffectRules.ALL, ClaimRules.ALL));
    private static final int MAX_ROWS_NAMED = 3;
    private static final Comparator<RuleSignature> ORDER = Comparator.comparing(RuleSignature::rule)
            .thenComparing(RuleSignature::leadId)
            .thenComparingInt(RuleSignature::version)
            .thenComparing(RuleSignature::service);

    @Override
    public Result<RuleViolation> check(Evidence run) {
        Map<RuleSignature, RuleViolation> first = new TreeMap<>(ORDER);
        Set<String> leads = new HashSet<>();
        for (RuleViolation violation : RULES.check(run).violations()) {
            RuleSignature signature = violation.signature();
            // Unmet claims come last, and count only for a lead with no other violation.
            if (leads.add(signature.leadId()) || signature.rule() != Rule.DURABLE_WORK_STATE) {
                first.putIfAbsent(signature, violation);
            }
        }
        return Result.of(first.values());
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
