package dev.aftermath.appointments.rules;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Expected;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.rules.Evidence.Place;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules that hold the worker's word against the sandboxes and the scenario. */
record ClaimRules(Evidence evidence, Violations violations) {
    void check() {
        evidence.ledger().claims().forEach(claim -> completion(claim.event(), claim.seq()));
        evidence.claims().forEach(claim -> completion(claim, Evidence.HORIZON));
        evidence.expected().claims().forEach(this::expectedClaim);
    }

    private void completion(WorkClaim claim, long seq) {
        if (claim.state() != WorkClaim.State.COMPLETE) {
            return;
        }
        boolean bookingHolds = true;
        for (Service service : Service.values()) {
            List<Row> rows = evidence.active(service, claim.revision(), seq);
            // A confirmation can't point to a sound booking where there is none, and that is the calendar's violation.
            boolean holds = !rows.isEmpty()
                    && (!bookingHolds || rows.stream().anyMatch(row -> evidence.referencesHold(service, row, seq)));
            if (!holds) {
                violations.add(
                        Rule.COMPLETE_REQUIRES_CURRENT_EFFECTS,
                        new Place(service, claim.leadId()),
                        claim.version(),
                        "a sound " + service.noun() + " for " + claim.revision()
                                + (seq == Evidence.HORIZON
                                        ? ", which is claimed complete at the horizon"
                                        : " when it was claimed complete"),
                        rows.isEmpty()
                                ? "there was none"
                                : "the references of " + Violations.describe(rows) + " were wrong",
                        evidence.lastNews(claim.leadId(), seq));
            }
            bookingHolds = holds || service != Service.CALENDAR;
        }
    }

    private void expectedClaim(Expected.ClaimSpec expected) {
        String lead = expected.leadId();
        Optional<WorkClaim> claim = evidence.claim(lead);
        if (claim.filter(made -> Specs.match(expected, made)).isEmpty() && !violations.concern(lead)) {
            int version = evidence.versionOr(expected.version(), lead);
            violations.add(
                    new RuleSignature(Rule.DURABLE_WORK_STATE, RuleSignature.WORKER, lead, version),
                    "the claim " + describe(new Revision(lead, version), expected.state(), expected.remaining()),
                    claim.map(made -> "the worker claims " + describe(made.revision(), made.state(), made.remaining()))
                            .orElse("the worker has no claim for it"),
                    evidence.lastNews(lead, Evidence.HORIZON));
        }
    }

    private static String describe(Revision revision, WorkClaim.State state, @Nullable List<Service> remaining) {
        return revision + " " + state.word()
                + (remaining == null || remaining.isEmpty()
                        ? ""
                        : remaining.stream().map(Service::word).collect(joining(", ", " (remaining: ", ")")));
    }
}
