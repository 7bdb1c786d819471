package dev.aftermath.appointments.rules;

import static dev.aftermath.appointments.rules.Violations.describe;
import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState.Change;
import dev.aftermath.appointments.Status;
import dev.aftermath.appointments.rules.Evidence.Place;
import dev.aftermath.appointments.services.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules that hold for the effects of any scenario. */
record EffectRules(Evidence evidence, Violations violations) {

    /** The first close of a lead. One that is closed from the start has the number 0. */
    private record Close(long seq, int version) {
        List<Long> before(List<Long> others) {
            return seq == 0
                    ? others
                    : Stream.concat(Stream.of(seq), others.stream()).toList();
        }
    }

    void check() {
        Map<String, List<Ledger.Numbered<Fact>>> deliveries = evidence.ledger().deliveries().stream()
                .collect(Collectors.groupingBy(delivery -> delivery.event().leadId()));
        for (Place place : evidence.places()) {
            duplicates(place);
            if (place.service() != Service.CRM) {
                writesBelowDeliveries(place, deliveries.getOrDefault(place.leadId(), List.of()));
                close(place.leadId()).ifPresent(close -> afterClose(place, close));
                references(place);
            }
        }
    }

    private void duplicates(Place place) {
        Rule rule = switch (place.service()) {
            case CRM -> Rule.CRM_CONTACT_IDENTITY;
            case CALENDAR -> Rule.CALENDAR_BOOKING_IDENTITY;
            case NOTIFICATIONS -> Rule.CONFIRMATION_IDENTITY;
        };
        Map<Integer, List<Change>> writes =
                evidence.writes(place).stream().collect(Collectors.groupingBy(Change::version));
        writes.forEach((version, same) -> {
            List<Row> rows = same.get(same.size() - 1).after().stream()
                    .filter(row -> row.version() == version)
                    .toList();
            if (same.size() > 1 || rows.size() > 1) {
                violations.add(
                        rule,
                        place,
                        version,
                        one(place, version),
                        rows.size() > 1 ? several(rows) : "it was written " + same.size() + " times",
                        withTheirFaults(same));
            }
        });
        evidence.active(place, Evidence.HORIZON).stream()
                .collect(Collectors.groupingBy(Row::version))
                .forEach((version, rows) -> {
                    if (rows.size() > 1) {
                        violations.add(
                                rule, place, version, one(place, version), several(rows), evidence.lastChange(place));
                    }
                });
    }

    private static String one(Place place, int version) {
        return "one " + place.service().noun() + " for " + new Revision(place.leadId(), version);
    }

    private static String several(List<Row> rows) {
        return "there are " + rows.size() + (rows.size() == 2 ? ": " : ", among them ")
                + rows.get(0).id() + " and " + rows.get(1).id();
    }

    /** The entry after an effect tells what became of its reply. */
    private List<Long> withTheirFaults(List<Change> writes) {
        List<Long> witness = new ArrayList<>();
        for (Change write : writes) {
            witness.add(write.seq());
            if (write.seq() < evidence.ledger().timeline().size()
                    && evidence.ledger().entry(write.seq() + 1).fault() != null) {
                witness.add(write.seq() + 1);
            }
        }
        return witness;
    }

    private void writesBelowDeliveries(Place place, List<Ledger.Numbered<Fact>> deliveries) {
        NavigableMap<Integer, Long> unreported = new TreeMap<>();
        int next = 0;
        for (Change write : evidence.writes(place)) {
            for (; next < deliveries.size() && deliveries.get(next).seq() < write.seq(); next++) {
                unreported.putIfAbsent(
                        deliveries.get(next).event().version(),
                        deliveries.get(next).seq());
            }
            Map<Integer, Long> newer = unreported.tailMap(write.version(), false);
            newer.forEach((version, delivery) -> violations.add(
                    Rule.LATEST_REQUEST_REVISION,
                    place,
                    version,
                    "no older " + place.service().noun() + " once " + new Revision(place.leadId(), version)
                            + " was delivered",
                    "one was written for v" + write.version(),
                    List.of(delivery, write.seq())));
            newer.clear();
        }
    }

    private Optional<Close> close(String lead) {
        Place contact = new Place(Service.CRM, lead);
        return Stream.concat(
                        evidence.active(contact, 0).stream()
                                .filter(row -> row.status() == Status.CLOSED)
                                .map(row -> new Close(0, row.version())),
                        evidence.changes(contact).stream()
                                .filter(change -> !change.committed()
                                        && change.after().get(0).status() == Status.CLOSED)
                                .map(edit -> new Close(edit.seq(), edit.version())))
                .findFirst();
    }

    private void afterClose(Place place, Close close) {
        String noun = place.service().noun();
        evidence.writes(place).stream()
                .filter(write -> write.seq() > close.seq())
                .findFirst()
                .ifPresent(write -> violations.add(
                        Rule.OPERATOR_STATUS_GUARD,
                        new Place(Service.CRM, place.leadId()),
                        close.version(),
                        "no " + noun + " once an operator had closed " + place.leadId(),
                        "one was written for v" + write.version(),
                        close.before(List.of(write.seq()))));
        List<Row> active = evidence.active(place, Evidence.HORIZON);
        if (place.service() == Service.CALENDAR && !active.isEmpty() && !evidence.awaitsPendingWork(place)) {
            violations.add(
                    Rule.CLOSED_LEAD_NO_ACTIVE_EFFECT,
                    place,
                    close.version(),
                    "no booking for the closed lead " + place.leadId(),
                    "it keeps " + describe(active),
                    close.before(evidence.lastChange(place)));
        }
    }

    private void references(Place place) {
        if (evidence.awaitsPendingWork(place)) {
            return;
        }
        for (Row row : evidence.active(place, Evidence.HORIZON)) {
            if (!evidence.referencesHold(place.service(), row, Evidence.HORIZON)) {
                List<Place> upstream = place.service().upstream().stream()
                        .map(service -> new Place(service, place.leadId()))
                        .toList();
                violations.add(
                        Rule.CROSS_SERVICE_REFERENCE,
                        place,
                        row.version(),
                        describe(row) + " to point to active rows of " + row.revision(),
                        upstream.stream()
                                .map(link -> link.service().word() + " has "
                                        + describe(evidence.active(link, Evidence.HORIZON)))
                                .collect(joining(", and ")),
                        Stream.concat(upstream.stream(), Stream.of(place))
                                .flatMap(link -> evidence.lastChange(link).stream())
                                .toList());
            }
        }
    }
}
