package dev.aftermath.appointments.rules;

import static dev.aftermath.appointments.rules.Violations.describe;

import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState.Change;
import dev.aftermath.appointments.rules.Evidence.Place;
import java.util.List;

/** The rules that hold the sandboxes against the scenario's {@code expected}. */
record ExpectationRules(Evidence evidence, Violations violations) {
    void check() {
        for (Place place : evidence.places()) {
            List<Row> active = evidence.active(place, Evidence.HORIZON);
            evidence.expectedRows(place).forEach(expected -> expectedRow(place, expected, active));
            if (evidence.expected().services().containsKey(place.service())) {
                active.forEach(row -> unexpectedRow(place, row));
            }
            if (evidence.expected().forbidOldNotifications() && place.service() == Service.NOTIFICATIONS) {
                evidence.writes(place).forEach(write -> oldNotification(place, write));
            }
        }
    }

    private void expectedRow(Place place, RowSpec expected, List<Row> active) {
        String lead = place.leadId();
        int version = evidence.versionOr(expected.version(), lead);
        if (active.isEmpty()) {
            violations.add(
                    evidence.severalLeads() ? Rule.LEAD_IDENTITY_ISOLATION : Rule.EVENTUAL_CURRENT_EFFECTS,
                    place,
                    version,
                    wanted(place, expected),
                    "it has none at the horizon",
                    evidence.lastNews(lead, Evidence.HORIZON));
        } else if (active.stream().noneMatch(row -> Specs.match(expected, row))) {
            violations.add(
                    Rule.LATEST_REQUEST_REVISION,
                    place,
                    version,
                    wanted(place, expected),
                    "it has " + describe(active),
                    evidence.lastChange(place));
        }
        if (place.service() == Service.CRM
                && !evidence.active(place, 0).isEmpty()
                && !active.stream().allMatch(row -> Specs.matchOperatorFields(expected, row))) {
            violations.add(
                    Rule.OPERATOR_FIELDS_PRESERVED,
                    place,
                    version,
                    "the operator's status and tags to stay, in " + wanted(place, expected),
                    "it has " + describe(active),
                    evidence.lastChange(place));
        }
    }

    private static String wanted(Place place, RowSpec expected) {
        return "a " + place.service().noun() + " " + describe(expected) + " for " + place.leadId();
    }

    private void unexpectedRow(Place place, Row row) {
        if (evidence.expectedRows(place).stream()
                .noneMatch(expected -> Specs.allows(expected.version(), row.version()))) {
            violations.add(
                    Rule.LATEST_REQUEST_REVISION,
                    place,
                    evidence.highestVersion(place.leadId()),
                    "no active " + place.service().noun() + " for " + row.revision(),
                    describe(row) + " is active",
                    evidence.lastChange(place));
        }
    }

    private void oldNotification(Place place, Change write) {
        int highest = evidence.highestVersion(place.leadId());
        if (write.version() < highest) {
            violations.add(
                    Rule.LATEST_REQUEST_REVISION,
                    place,
                    highest,
                    "no confirmation for " + place.leadId() + " below v" + highest + " (forbid_old_notifications)",
                    "one was queued for v" + write.version(),
                    List.of(write.seq()));
        }
    }
}
