package dev.aftermath.appointments.rules;

import static dev.aftermath.appointments.rules.Evidence.HORIZON;
import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Expected;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.rules.Evidence.Place;
import dev.aftermath.check.Check;
import dev.aftermath.check.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules that hold the worker's word against the sandboxes and the scenario. */
final class ClaimRules {
    static final Check<Evidence, RuleViolation> ALL =
            Check.all(List.of(ClaimRules::completions, ClaimRules::unmetClaims));

    private ClaimRules() {}

    private static Result<RuleViolation> completions(Evidence run) {
        List<RuleViolation> found = new ArrayList<>();
        run.ledger().claims().forEach(claim -> completion(run, claim.event(), claim.seq(), found));
        run.claims().forEach(claim -> completion(run, claim, HORIZON, found));
        return Result.of(found);
    }

    private static void completion(Evidence run, WorkClaim claim, long seq, List<RuleViolation> found) {
        if (claim.state() != WorkClaim.State.COMPLETE) {
            return;
        }
        boolean bookingHolds = true;
        for (Service service : Service.values()) {
            List<Row> rows = run.active(service, claim.revision(), seq);
            // A confirmation can't point to a sound booking where there is none, and that is the calendar's violation.
            boolean holds = !rows.isEmpty()
                    && (!bookingHolds || rows.stream().anyMatch(row -> run.referencesHold(service, row, seq)));
            if (!holds) {
                String when =
                        seq == HORIZON ? ", which is claimed complete at the horizon" : " when it was claimed complete";
                found.add(run.violation(
                        new Place(service, claim.leadId())
                                .breaks(Rule.COMPLETE_REQUIRES_CURRENT_EFFECTS, claim.version()),
                        "a sound " + service.noun() + " for " + claim.revision() + when,
                        rows.isEmpty()
                                ? "there was none"
                                : "the references of " + Violations.describe(rows) + " were wrong",
                        run.lastNews(claim.leadId(), seq),
                        List.of(seq)));
            }
            bookingHolds = holds || service != Service.CALENDAR;
        }
    }

    private static Result<RuleViolation> unmetClaims(Evidence run) {
        return Result.of(run.scenario().expected().claims().stream()
                .filter(expected -> run.claim(expected.leadId())
                        .filter(made -> Specs.match(expected, made))
                        .isEmpty())
                .map(expected -> unmet(run, expected))
                .toList());
    }

    private static RuleViolation unmet(Evidence run, Expected.ClaimSpec expected) {
        String lead = expected.leadId();
        int version = run.versionOr(expected.version(), lead);
        return run.violation(
                new RuleSignature(Rule.DURABLE_WORK_STATE, RuleSignature.WORKER, lead, version),
                "the claim " + describe(new Revision(lead, version), expected.state(), expected.remaining()),
                run.claim(lead)
                        .map(made -> "the worker claims " + describe(made.revision(), made.state(), made.remaining()))
                        .orElse("the worker has no claim for it"),
                run.lastNews(lead, HORIZON),
                List.of());
    }

    private static String describe(Revision revision, WorkClaim.State state, @Nullable List<Service> remaining) {
        return revision + " " + state.word()
                + (remaining == null || remaining.isEmpty()
                        ? ""
                        : remaining.stream().map(Service::word).collect(joining(", ", " (remaining: ", ")")));
    }
}
