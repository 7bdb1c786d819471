package dev.aftermath.appointments.rules;

import dev.aftermath.appointments.Expected;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.RuleViolation;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.appointments.ServiceState.Change;
import dev.aftermath.appointments.TimelineEntry;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.services.Ledger;
import dev.aftermath.check.Check;
import dev.aftermath.check.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A finished run, indexed by lead so that the rules take time in step with it. */
public final class Evidence {
    static final long HORIZON = Long.MAX_VALUE;
    private static final int MAX_WITNESSES = 12;

    /** One lead at one service. */
    record Place(Service service, String leadId) {
        RuleSignature breaks(Rule rule, int version) {
            return new RuleSignature(rule, service.word(), leadId, version);
        }
    }

    private final Scenario scenario;
    private final Ledger ledger;
    private final List<WorkClaim> finalClaims;
    private final Map<Place, NavigableMap<Long, List<Row>>> activeBySeq = new LinkedHashMap<>();
    private final Map<Place, List<Change>> changes = new HashMap<>();
    private final Map<Place, List<RowSpec>> expectedRows = new HashMap<>();
    private final Map<String, List<Long>> stories = new HashMap<>();
    private final List<Long> restarts = new ArrayList<>();
    private final Map<String, Integer> highestVersions = new HashMap<>();
    private final Map<String, WorkClaim> claims = new LinkedHashMap<>();
    private final Set<Place> awaited = new HashSet<>();

    public Evidence(Scenario scenario, Map<Service, ServiceState> initial, Ledger ledger, List<WorkClaim> finalClaims) {
        this.scenario = scenario;
        this.ledger = ledger;
        this.finalClaims = finalClaims;
        initial.forEach((service, state) -> {
            state.items()
                    .forEach(row -> history(service, row.leadId())
                            .computeIfAbsent(0L, start -> new ArrayList<>())
                            .add(row));
            for (Change change : ledger.changes(service)) {
                history(service, change.leadId()).put(change.seq(), change.after());
                changes.computeIfAbsent(new Place(service, change.leadId()), none -> new ArrayList<>())
                        .add(change);
            }
        });
        scenario.expected()
                .services()
                .forEach((service, rows) -> rows.forEach(row -> {
                    history(service, row.leadId());
                    expectedRows
                            .computeIfAbsent(new Place(service, row.leadId()), none -> new ArrayList<>())
                            .add(row);
                }));
        for (TimelineEntry entry : ledger.timeline()) {
            if (entry.leadId() != null) {
                stories.computeIfAbsent(entry.leadId(), none -> new ArrayList<>())
                        .add(entry.seq());
            } else if (entry.kind() == TimelineEntry.Kind.RESTART) {
                restarts.add(entry.seq());
            }
        }
        scenario.facts().values().forEach(fact -> highestVersions.merge(fact.leadId(), fact.version(), Math::max));
        finalClaims.forEach(claim -> claims.merge(claim.leadId(), claim, (a, b) -> a.version() > b.version() ? a : b));
        for (Expected.ClaimSpec expected : scenario.expected().claims()) {
            claim(expected.leadId())
                    .filter(claim -> claim.state() == WorkClaim.State.PENDING && Specs.match(expected, claim))
                    .ifPresent(claim ->
                            claim.remaining().forEach(service -> awaited.add(new Place(service, claim.leadId()))));
        }
    }

    private NavigableMap<Long, List<Row>> history(Service service, String lead) {
        return activeBySeq.computeIfAbsent(new Place(service, lead), none -> new TreeMap<>());
    }

    /** The check that holds a rule against every place that has had a row, or is expected to. */
    static Check<Evidence, RuleViolation> atEachPlace(BiFunction<Evidence, Place, Stream<RuleViolation>> rule) {
        return run -> Result.of(run.activeBySeq.keySet().stream()
                .flatMap(place -> rule.apply(run, place))
                .toList());
    }

    RuleViolation violation(
            RuleSignature signature, String expected, String actual, List<Long> witness, List<Long> offending) {
        return new RuleViolation(signature, expected, actual, entries(witness), entries(offending));
    }

    /** 0 stands for the initial state and {@link #HORIZON} for the final one, which have no entries. */
    private List<TimelineEntry> entries(List<Long> numbers) {
        return numbers.stream()
                .filter(seq -> seq > 0 && seq != HORIZON)
                .distinct()
                .sorted()
                .limit(MAX_WITNESSES)
                .map(ledger::entry)
                .toList();
    }

    Scenario scenario() {
        return scenario;
    }

    Ledger ledger() {
        return ledger;
    }

    /** The active rows once the entry with this number had happened. */
    List<Row> active(Place place, long seq) {
        NavigableMap<Long, List<Row>> history = activeBySeq.get(place);
        Map.Entry<Long, List<Row>> latest = history == null ? null : history.floorEntry(seq);
        return latest == null ? List.of() : latest.getValue();
    }

    List<Row> active(Service service, Revision revision, long seq) {
        return active(new Place(service, revision.leadId()), seq).stream()
                .filter(row -> row.version() == revision.version())
                .toList();
    }

    /** Whether a row points to active upstream rows of its own lead and version. */
    boolean referencesHold(Service service, Row row, long seq) {
        return (service == Service.CRM || isActive(Service.CRM, row.crmId(), row, seq))
                && (service != Service.NOTIFICATIONS || isActive(Service.CALENDAR, row.bookingId(), row, seq));
    }

    private boolean isActive(Service upstream, @Nullable String id, Row from, long seq) {
        return active(upstream, from.revision(), seq).stream()
                .anyMatch(row -> row.id().equals(id));
    }

    List<Change> changes(Place place) {
        return changes.getOrDefault(place, List.of());
    }

    /** The committed creates and updates. */
    List<Change> writes(Place place) {
        return changes(place).stream().filter(Change::writes).toList();
    }

    /** The last write of each of these rows. A row that was there from the start has none. */
    List<Long> writesOf(Place place, List<Row> rows) {
        Map<String, Long> last = new HashMap<>();
        for (Change write : writes(place)) {
            write.after().stream()
                    .filter(row -> !write.before().contains(row))
                    .forEach(row -> last.put(row.id(), write.seq()));
        }
        return rows.stream().map(row -> last.getOrDefault(row.id(), 0L)).toList();
    }

    List<RowSpec> expectedRows(Place place) {
        return expectedRows.getOrDefault(place, List.of());
    }

    /** The lead's highest version in the facts, or else 0. */
    int highestVersion(String lead) {
        return highestVersions.getOrDefault(lead, 0);
    }

    /** The version that the scenario gives, or else the lead's highest. */
    int versionOr(@Nullable Integer given, String lead) {
        return given != null ? given : highestVersion(lead);
    }

    boolean severalLeads() {
        return highestVersions.size() > 1;
    }

    /** All that the worker claims at the horizon. */
    List<WorkClaim> finalClaims() {
        return finalClaims;
    }

    /** Each lead's final claim of the highest version. */
    Collection<WorkClaim> claims() {
        return claims.values();
    }

    Optional<WorkClaim> claim(String lead) {
        return Optional.ofNullable(claims.get(lead));
    }

    /** Whether a pending claim has still to reach this place, as the scenario expects. */
    boolean awaitsPendingWork(Place place) {
        return awaited.contains(place);
    }

    /** The last few things that happened to a lead up to an entry, with the restart that followed them, if one did. */
    List<Long> lastNews(String lead, long seq) {
        List<Long> story = stories.getOrDefault(lead, List.of());
        int end = countUpTo(story, seq);
        List<Long> news = new ArrayList<>(story.subList(Math.max(0, end - 3), end));
        int restart = end == 0 ? restarts.size() : countUpTo(restarts, story.get(end - 1));
        if (restart < countUpTo(restarts, seq)) {
            news.add(restarts.get(restart));
        }
        return news;
    }

    private static int countUpTo(List<Long> entries, long seq) {
        int found = Collections.binarySearch(entries, seq);
        return found < 0 ? -found - 1 : found + 1;
    }

    /** The last change at a place, which made its rows what they are; 0 where they are the initial ones. */
    long lastChange(Place place) {
        List<Change> all = changes(place);
        return all.isEmpty() ? 0 : all.get(all.size() - 1).seq();
    }
}
