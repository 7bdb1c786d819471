package dev.aftermath.appointments.services;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState.Attempt;
import dev.aftermath.appointments.ServiceState.Change;
import dev.aftermath.appointments.TimelineEntry;
import dev.aftermath.appointments.TimelineEntry.Kind;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.sandbox.api.Idempotency;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The history as the rules and the report read it.
 *
 * <p>On the wire, a call's strike and end race with what the worker does next. So a write's ending is told right after its
 * effect, or else right after the write itself, and entries are numbered afresh. That makes both engines' ledgers equal.
 */
public final class Ledger {
    /** An event with the number of its entry in the timeline. */
    public record Numbered<E>(long seq, E event) {}

    /** A write whose effect is still to be told. */
    private record Write(Revision revision, Runnable tellEnding) {}

    private final List<TimelineEntry> timeline = new ArrayList<>();
    private final Map<Service, List<Change>> changes = new EnumMap<>(Service.class);
    private final Map<Service, List<Attempt>> attempts = new EnumMap<>(Service.class);
    private final Map<String, List<Numbered<Fact>>> deliveries = new HashMap<>();
    private final List<Numbered<WorkClaim>> claims = new ArrayList<>();
    private final Set<String> deliveryIds = new HashSet<>();
    private final Map<Long, String> strikes = new HashMap<>();
    private final Map<Long, Write> writes = new HashMap<>();
    private final IdentityHashMap<JsonNode, Row> converted = new IdentityHashMap<>();

    private final Map<String, Service> services;

    Ledger(Map<String, Service> byTarget) {
        services = byTarget;
    }

    /** Takes the history's next entries. A call and its strike must come in the same list. */
    public Ledger read(List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry.event() instanceof Event.Struck struck && struck.call() != null) {
                strikes.put(struck.call().id(), struck.label());
            }
        }
        for (Entry entry : entries) {
            if (entry.event() instanceof Event.Sent sent
                    && services.containsKey(sent.call().target())) {
                call(services.get(sent.call().target()), sent.call());
            } else if (entry.event() instanceof ReplayEvent.Wrote wrote) {
                effect(entry.tick(), requireNonNull(services.get(wrote.change().target())), wrote);
            } else if (entry.event() instanceof ReplayEvent event) {
                replayEvent(entry.tick(), event);
            }
        }
        return this;
    }

    /** The lead and version in a write's body. */
    public static Revision revision(CallRecord write) {
        JsonNode body = write.requestBody().json();
        return new Revision(body.path("lead_id").asText(), body.path("version").asInt());
    }

    public List<TimelineEntry> timeline() {
        return Collections.unmodifiableList(timeline);
    }

    public TimelineEntry entry(long seq) {
        return timeline.get((int) seq - 1);
    }

    public List<Change> changes(Service service) {
        return Collections.unmodifiableList(changes.getOrDefault(service, List.of()));
    }

    public List<Attempt> attempts(Service service) {
        return Collections.unmodifiableList(attempts.getOrDefault(service, List.of()));
    }

    /** A lead's deliveries with an id of their own. A worker is right to drop the others unread. */
    public List<Numbered<Fact>> deliveries(String lead) {
        return deliveries.getOrDefault(lead, List.of());
    }

    public List<Numbered<WorkClaim>> claims() {
        return claims;
    }

    private void call(Service service, CallRecord call) {
        if (!call.head().write()) {
            add(
                    call.tick(),
                    Kind.READ,
                    service,
                    null,
                    null,
                    "Reads " + service.word() + " " + readable(call.head().bare()));
            return;
        }
        Revision revision = revision(call);
        String key = call.header(Idempotency.KEY).orElse(null);
        String method = call.head().method();
        long seq = add(
                call.tick(),
                Kind.ATTEMPT,
                service,
                revision,
                null,
                method + " " + service.noun() + " for " + revision + (key == null ? ", with no key" : ", with a key"));
        Attempt attempt = new Attempt(
                seq,
                call.tick(),
                revision.leadId(),
                revision.version(),
                method,
                key,
                outcome(call),
                strikes.remove(call.id()),
                retryAfter(call),
                call.header("X-Faultleaf-Event").orElse(null),
                call.header("X-Faultleaf-Tick").orElse(null));
        attempts.computeIfAbsent(service, none -> new ArrayList<>()).add(attempt);
        Runnable ending = () -> add(
                call.tick(),
                attempt.fault() == null ? Kind.REPLY : Kind.FAULT,
                service,
                revision,
                attempt.fault(),
                ending(call, attempt));
        if (attempt.outcome() == Attempt.Outcome.COMMITTED) {
            writes.put(call.id(), new Write(revision, ending));
        } else {
            ending.run();
        }
    }

    /** Clients differ in which characters they escape. */
    private static String readable(String path) {
        try {
            return ServiceSandbox.decode(path);
        } catch (IllegalArgumentException badEscape) {
            return path;
        }
    }

    /** What became of a write. */
    public static Attempt.Outcome outcome(CallRecord call) {
        if (call.upstreamReply().status() != 0) {
            return ServiceSandbox.outcome(call.upstreamReply());
        }
        return call.status() == 429 ? Attempt.Outcome.RATE_LIMITED : Attempt.Outcome.UNAVAILABLE;
    }

    private static @Nullable Long retryAfter(CallRecord call) {
        return call.clientReply()
                .headers()
                .get("Retry-After")
                .filter(ticks -> ticks.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .orElse(null);
    }

    private static String ending(CallRecord call, Attempt attempt) {
        // With no fault the client gets the sandbox's reply, and may have it before the proxy has noted that.
        int status = attempt.fault() == null ? call.upstreamReply().status() : call.status();
        String reply = status == 0
                ? "The reply is lost"
                : "Answers " + status
                        + switch (attempt.outcome()) {
                            case COMMITTED -> "";
                            case NOOP -> ": nothing to remove";
                            case REPLAYED -> ": it knows the key, and changes nothing";
                            case REFUSED -> ": refused";
                            case RATE_LIMITED, UNAVAILABLE ->
                                attempt.retryAfter() == null ? "" : ", Retry-After " + attempt.retryAfter();
                        };
        return attempt.fault() == null ? reply : reply + " (fault " + attempt.fault() + ")";
    }

    private void effect(long tick, Service service, ReplayEvent.Wrote wrote) {
        RecordChange effect = wrote.change();
        Change.Kind kind = ServiceSandbox.effect(service, effect.kind());
        Row row = Rows.of(effect.kind() == Effect.Kind.CANCEL ? effect.before() : effect.after(), true);
        Write write = writes.remove(effect.callId());
        // A cancellation's version is the write's, not that of the row it removes.
        Revision revision = write == null ? new Revision(row.leadId(), row.version()) : write.revision();
        String verb = switch (kind) {
            case CREATE -> "Creates ";
            case UPDATE, OPERATOR_EDIT -> "Updates ";
            case CANCEL -> "Cancels ";
            case WITHDRAW -> "Withdraws ";
        };
        long seq = add(
                tick,
                Kind.EFFECT,
                service,
                revision,
                null,
                verb + service.noun() + " " + row.id() + " for " + revision);
        change(
                service,
                new Change(
                        seq,
                        tick,
                        revision.leadId(),
                        revision.version(),
                        kind,
                        rows(wrote.before()),
                        rows(wrote.after())));
        if (write != null) {
            write.tellEnding().run();
        }
    }

    private List<Row> rows(List<JsonNode> live) {
        return live.stream()
                .map(json -> converted.computeIfAbsent(json, same -> Rows.of(json, true)))
                .toList();
    }

    private void change(Service service, Change change) {
        changes.computeIfAbsent(service, none -> new ArrayList<>()).add(change);
    }

    private void replayEvent(long tick, ReplayEvent event) {
        if (event instanceof ReplayEvent.Delivered delivered) {
            Fact fact = delivered.fact();
            boolean fresh = deliveryIds.add(delivered.deliveryId());
            String wish = fact.type() == Fact.Type.REQUEST
                    ? " asks for slot " + fact.slot()
                    : " is set to " + fact.status().word();
            long seq = add(
                    tick,
                    Kind.DELIVERY,
                    null,
                    fact.revision(),
                    null,
                    "Receives " + fact.eventId() + (fresh ? ": " : " under a repeated delivery id: ") + fact.revision()
                            + wish);
            if (fresh) {
                deliveries
                        .computeIfAbsent(fact.leadId(), none -> new ArrayList<>())
                        .add(new Numbered<>(seq, fact));
            }
        } else if (event instanceof ReplayEvent.Edited edit) {
            Fact fact = edit.fact();
            long seq = add(
                    tick,
                    Kind.OPERATOR_EDIT,
                    Service.CRM,
                    fact.revision(),
                    null,
                    "An operator sets " + fact.revision() + " to "
                            + fact.status().word());
            change(
                    Service.CRM,
                    new Change(
                            seq,
                            tick,
                            fact.leadId(),
                            fact.version(),
                            Change.Kind.OPERATOR_EDIT,
                            edit.before(),
                            edit.after()));
        } else if (event instanceof ReplayEvent.Claimed claimed) {
            WorkClaim claim = claimed.claim();
            claims.add(new Numbered<>(
                    add(
                            tick,
                            Kind.CLAIM,
                            null,
                            claim.revision(),
                            null,
                            "Claims that " + claim.revision() + " is "
                                    + claim.state().word()),
                    claim));
        } else if (event instanceof ReplayEvent.Crashed crash) {
            add(tick, Kind.CRASH, null, null, crash.faultId(), "The worker crashes before its checkpoint");
        } else if (event instanceof ReplayEvent.Restarted) {
            add(tick, Kind.RESTART, null, null, null, "The worker restarts");
        } else {
            add(tick, Kind.WAKE, null, null, null, "The worker is woken");
        }
    }

    private long add(
            long tick,
            Kind kind,
            @Nullable Service service,
            @Nullable Revision of,
            @Nullable String fault,
            String text) {
        timeline.add(new TimelineEntry(
                timeline.size() + 1L,
                tick,
                kind,
                service,
                of == null ? null : of.leadId(),
                of == null ? null : of.version(),
                fault,
                text));
        return timeline.size();
    }
}
