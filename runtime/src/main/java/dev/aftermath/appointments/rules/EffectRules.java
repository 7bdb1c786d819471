package dev.aftermath.appointments.rules;

import static dev.aftermath.appointments.rules.Evidence.HORIZON;
import static dev.aftermath.appointments.rules.Evidence.atEachPlace;
import static dev.aftermath.appointments.rules.Violations.describe;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState.Change;
import dev.aftermath.appointments.Status;
import dev.aftermath.appointments.rules.Evidence.Place;
import dev.aftermath.appointments.services.Ledger;
import dev.aftermath.check.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The rules that hold for the effects of any scenario. */
final class EffectRules {
    static final Check<Evidence, RuleViolation> ALL = Check.all(List.of(
            atEachPlace(EffectRules::writtenTwice),
            atEachPlace(EffectRules::activeTwice),
            belowTheCrm(EffectRules::writesBelowDeliveries),
            belowTheCrm((run, place) ->
                    close(run, place.leadId()).stream().flatMap(close -> afterClose(run, place, close))),
            belowTheCrm(EffectRules::references)));

    /** The first close of a lead. One that is closed from the start has the number 0. */
    private record Close(long seq, int version) {}

    private EffectRules() {}

    /** A rule for bookings and confirmations alone. */
    private static Check<Evidence, RuleViolation> belowTheCrm(BiFunction<Evidence, Place, Stream<RuleViolation>> rule) {
        return atEachPlace((run, place) -> place.service() == Service.CRM ? Stream.empty() : rule.apply(run, place));
    }

    private static Stream<RuleViolation> writtenTwice(Evidence run, Place place) {
        return run.writes(place).stream().collect(groupingBy(Change::version)).values().stream()
                .flatMap(same -> {
                    Change last = same.get(same.size() - 1);
                    List<Row> rows = last.after().stream()
                            .filter(row -> row.version() == last.version())
                            .toList();
                    if (same.size() == 1 && rows.size() <= 1) {
                        return Stream.empty();
                    }
                    String actual = rows.size() > 1 ? several(rows) : "it was written " + same.size() + " times";
                    List<Long> repeats = same.stream()
                            .skip(same.size() > 1 ? 1 : 0)
                            .map(Change::seq)
                            .toList();
                    return Stream.of(duplicate(
                            run, place, last.version(), actual, withTheirFaults(run.ledger(), same), repeats));
                });
    }

    private static Stream<RuleViolation> activeTwice(Evidence run, Place place) {
        return run.active(place, HORIZON).stream().collect(groupingBy(Row::version)).values().stream()
                .filter(rows -> rows.size() > 1)
                .map(rows -> duplicate(
                        run,
                        place,
                        rows.get(0).version(),
                        several(rows),
                        List.of(run.lastChange(place)),
                        run.writesOf(place, rows.subList(1, rows.size()))));
    }

    private static RuleViolation duplicate(
            Evidence run, Place place, int version, String actual, List<Long> witness, List<Long> offending) {
        Rule rule = switch (place.service()) {
            case CRM -> Rule.CRM_CONTACT_IDENTITY;
            case CALENDAR -> Rule.CALENDAR_BOOKING_IDENTITY;
            case NOTIFICATIONS -> Rule.CONFIRMATION_IDENTITY;
        };
        String expected = "one " + place.service().noun() + " for " + new Revision(place.leadId(), version);
        return run.violation(place.breaks(rule, version), expected, actual, witness, offending);
    }

    private static String several(List<Row> rows) {
        return "there are " + rows.size() + (rows.size() == 2 ? ": " : ", among them ")
                + rows.get(0).id() + " and " + rows.get(1).id();
    }

    /** The entry after an effect tells what became of its reply. */
    private static List<Long> withTheirFaults(Ledger ledger, List<Change> writes) {
        List<Long> witness = new ArrayList<>();
        for (Change write : writes) {
            witness.add(write.seq());
            if (write.seq() < ledger.timeline().size()
                    && ledger.entry(write.seq() + 1).fault() != null) {
                witness.add(write.seq() + 1);
            }
        }
        return witness;
    }

    private static Stream<RuleViolation> writesBelowDeliveries(Evidence run, Place place) {
        List<RuleViolation> found = new ArrayList<>();
        List<Ledger.Numbered<Fact>> deliveries = run.ledger().deliveries(place.leadId());
        NavigableMap<Integer, Long> unreported = new TreeMap<>();
        int next = 0;
        for (Change write : run.writes(place)) {
            for (; next < deliveries.size() && deliveries.get(next).seq() < write.seq(); next++) {
                unreported.putIfAbsent(
                        deliveries.get(next).event().version(),
                        deliveries.get(next).seq());
            }
            Map<Integer, Long> newer = unreported.tailMap(write.version(), false);
            newer.forEach((version, delivery) -> found.add(run.violation(
                    place.breaks(Rule.LATEST_REQUEST_REVISION, version),
                    "no older " + place.service().noun() + " once " + new Revision(place.leadId(), version)
                            + " was delivered",
                    "one was written for v" + write.version(),
                    List.of(delivery, write.seq()),
                    List.of(write.seq()))));
            newer.clear();
        }
        return found.stream();
    }

    private static Optional<Close> close(Evidence run, String lead) {
        Place contact = new Place(Service.CRM, lead);
        return Stream.concat(
                        run.active(contact, 0).stream()
                                .filter(row -> row.status() == Status.CLOSED)
                                .map(row -> new Close(0, row.version())),
                        run.changes(contact).stream()
                                .filter(change -> !change.committed()
                                        && change.after().get(0).status() == Status.CLOSED)
                                .map(edit -> new Close(edit.seq(), edit.version())))
                .findFirst();
    }

    private static Stream<RuleViolation> afterClose(Evidence run, Place place, Close close) {
        Stream<RuleViolation> written = run.writes(place).stream()
                .filter(write -> write.seq() > close.seq())
                .map(write -> run.violation(
                        new Place(Service.CRM, place.leadId()).breaks(Rule.OPERATOR_STATUS_GUARD, close.version()),
                        "no " + place.service().noun() + " once an operator had closed " + place.leadId(),
                        "one was written for v" + write.version(),
                        List.of(close.seq(), write.seq()),
                        List.of(write.seq())));
        List<Row> active = run.active(place, HORIZON);
        if (place.service() != Service.CALENDAR || active.isEmpty() || run.awaitsPendingWork(place)) {
            return written;
        }
        RuleViolation kept = run.violation(
                place.breaks(Rule.CLOSED_LEAD_NO_ACTIVE_EFFECT, close.version()),
                "no booking for the closed lead " + place.leadId(),
                "it keeps " + describe(active),
                List.of(close.seq(), run.lastChange(place)),
                run.writesOf(place, active));
        return Stream.concat(written, Stream.of(kept));
    }

    private static Stream<RuleViolation> references(Evidence run, Place place) {
        return run.active(place, HORIZON).stream()
                .filter(row -> !run.awaitsPendingWork(place) && !run.referencesHold(place.service(), row, HORIZON))
                .map(row -> brokenReference(run, place, row));
    }

    private static RuleViolation brokenReference(Evidence run, Place place, Row row) {
        List<Place> upstream = place.service().upstream().stream()
                .map(service -> new Place(service, place.leadId()))
                .toList();
        return run.violation(
                place.breaks(Rule.CROSS_SERVICE_REFERENCE, row.version()),
                describe(row) + " to point to active rows of " + row.revision(),
                upstream.stream()
                        .map(each -> each.service().word() + " has " + describe(run.active(each, HORIZON)))
                        .collect(joining(", and ")),
                Stream.concat(upstream.stream(), Stream.of(place))
                        .map(run::lastChange)
                        .toList(),
                run.writesOf(place, List.of(row)));
    }
}
