package dev.aftermath.appointments.rules;

import static dev.aftermath.appointments.rules.Evidence.HORIZON;
import static dev.aftermath.appointments.rules.Evidence.atEachPlace;
import static dev.aftermath.appointments.rules.Violations.describe;

import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.rules.Evidence.Place;
import dev.aftermath.check.Check;
import java.util.List;
import java.util.stream.Stream;

/** The rules that hold the sandboxes against the scenario's {@code expected}. */
final class ExpectationRules {
    static final Check<Evidence, RuleViolation> ALL = Check.all(List.of(
            atEachPlace(ExpectationRules::missingRows),
            atEachPlace(ExpectationRules::lostOperatorFields),
            atEachPlace(ExpectationRules::unexpectedRows),
            atEachPlace(ExpectationRules::oldNotifications)));

    private ExpectationRules() {}

    private static Stream<RuleViolation> missingRows(Evidence run, Place place) {
        List<Row> active = run.active(place, HORIZON);
        Rule absent = run.severalLeads() ? Rule.LEAD_IDENTITY_ISOLATION : Rule.EVENTUAL_CURRENT_EFFECTS;
        return run.expectedRows(place).stream()
                .filter(expected -> active.stream().noneMatch(row -> Specs.match(expected, row)))
                .map(expected -> run.violation(
                        place.breaks(
                                active.isEmpty() ? absent : Rule.LATEST_REQUEST_REVISION,
                                run.versionOr(expected.version(), place.leadId())),
                        wanted(place, expected),
                        active.isEmpty() ? "it has none at the horizon" : "it has " + describe(active),
                        active.isEmpty() ? run.lastNews(place.leadId(), HORIZON) : List.of(run.lastChange(place)),
                        run.writesOf(place, active)));
    }

    private static Stream<RuleViolation> lostOperatorFields(Evidence run, Place place) {
        if (place.service() != Service.CRM || run.active(place, 0).isEmpty()) {
            return Stream.empty();
        }
        List<Row> active = run.active(place, HORIZON);
        return run.expectedRows(place).stream()
                .filter(expected -> !active.stream().allMatch(row -> Specs.matchOperatorFields(expected, row)))
                .map(expected -> run.violation(
                        place.breaks(Rule.OPERATOR_FIELDS_PRESERVED, run.versionOr(expected.version(), place.leadId())),
                        "the operator's status and tags to stay, in " + wanted(place, expected),
                        "it has " + describe(active),
                        List.of(run.lastChange(place)),
                        run.writesOf(
                                place,
                                active.stream()
                                        .filter(row -> !Specs.matchOperatorFields(expected, row))
                                        .toList())));
    }

    private static String wanted(Place place, RowSpec expected) {
        return "a " + place.service().noun() + " " + describe(expected) + " for " + place.leadId();
    }

    private static Stream<RuleViolation> unexpectedRows(Evidence run, Place place) {
        if (!run.scenario().expected().services().containsKey(place.service())) {
            return Stream.empty();
        }
        List<RowSpec> expected = run.expectedRows(place);
        return run.active(place, HORIZON).stream()
                .filter(row -> expected.stream().noneMatch(spec -> Specs.allows(spec.version(), row.version())))
                .map(row -> run.violation(
                        place.breaks(Rule.LATEST_REQUEST_REVISION, run.highestVersion(place.leadId())),
                        "no active " + place.service().noun() + " for " + row.revision(),
                        describe(row) + " is active",
                        List.of(run.lastChange(place)),
                        run.writesOf(place, List.of(row))));
    }

    private static Stream<RuleViolation> oldNotifications(Evidence run, Place place) {
        if (place.service() != Service.NOTIFICATIONS
                || !run.scenario().expected().forbidOldNotifications()) {
            return Stream.empty();
        }
        int highest = run.highestVersion(place.leadId());
        return run.writes(place).stream()
                .filter(write -> write.version() < highest)
                .map(write -> run.violation(
                        place.breaks(Rule.LATEST_REQUEST_REVISION, highest),
                        "no confirmation for " + place.leadId() + " below v" + highest + " (forbid_old_notifications)",
                        "one was queued for v" + write.version(),
                        List.of(write.seq()),
                        List.of(write.seq())));
    }
}
