package dev.aftermath.appointments.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Effect;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState.Attempt.Outcome;
import dev.aftermath.appointments.ServiceState.Change;
import dev.aftermath.appointments.Status;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Recorder;
import dev.aftermath.sandbox.IdempotencyKeys;
import dev.aftermath.sandbox.Snapshot;
import dev.aftermath.sandbox.Store;
import dev.aftermath.sandbox.api.Idempotency;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code /items} of one service. */
final class ServiceSandbox {
    /** Tells the history whether a 200 committed anything. */
    private static final String EFFECT_HEADER = "X-Aftermath-Effect";

    private static final String WRITE_MODE_HEADER = "X-Faultleaf-Write-Mode";
    private static final String NOOP = "noop";
    private static final Pattern ITEM = Pattern.compile("/items/([^/]+)/?");

    private final Service service;
    private final Store store;
    private final Recorder recorder;
    private final IdempotencyKeys keys = new IdempotencyKeys(409, reply -> reply.status() == 200);

    ServiceSandbox(Service service, String target, Recorder recorder) {
        this.service = service;
        this.recorder = recorder;
        store = new Store(Origin.of(target, "/items", Origin.Trait.REMOTE), service.word(), recorder);
    }

    /** What a write did, by the sandbox's own reply. */
    static Outcome outcome(CallRecord.ReplyHead reply) {
        if (reply.status() != 200) {
            return Outcome.REFUSED;
        }
        if (reply.headers().get(Idempotency.REPLAYED).isPresent()) {
            return Outcome.REPLAYED;
        }
        return reply.headers().get(EFFECT_HEADER).orElse(NOOP).equals(NOOP) ? Outcome.NOOP : Outcome.COMMITTED;
    }

    static Change.Kind effect(Service service, Effect.Kind kind) {
        return switch (kind) {
            case CREATE -> Change.Kind.CREATE;
            case UPDATE -> Change.Kind.UPDATE;
            case CANCEL -> service == Service.CALENDAR ? Change.Kind.CANCEL : Change.Kind.WITHDRAW;
        };
    }

    /** In a path, unlike a form, a plus is a plus. */
    static String decode(String path) {
        return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    }

    synchronized Reply handle(Request request) {
        String path = request.path();
        if (request.method().equals("POST") && (path.equals("/items") || path.equals("/items/"))) {
            return write(request, null);
        }
        Matcher item = ITEM.matcher(path);
        if (!item.matches() || !List.of("GET", "PUT", "DELETE").contains(request.method())) {
            return Reply.error(
                    404,
                    "The " + service.word() + " sandbox has no " + request
                            + ". It takes GET, PUT and DELETE /items/{lead}, POST /items and GET /state.");
        }
        String lead;
        try {
            lead = decode(item.group(1));
        } catch (IllegalArgumentException badEscape) {
            return Reply.error(400, "The lead in the path has a stray '%'. Percent-encode it.");
        }
        if (request.method().equals("GET")) {
            return Reply.of(200, items(lead));
        }
        if (request.header(Idempotency.KEY).orElse("").isBlank()) {
            return Reply.error(
                    400, request.method() + " needs an Idempotency-Key header. Send the same one with every retry.");
        }
        return keys.once(request, new Idempotency(Idempotency.KEY, null), first -> write(first, lead));
    }

    /** An unkeyed POST has no lead in its path. */
    private Reply write(Request request, @Nullable String pathLead) {
        JsonNode body = request.json();
        boolean deletes = request.method().equals("DELETE");
        String lead = body.path("lead_id").asText();
        if (lead.isEmpty() || !body.path("version").isInt() || !(deletes || describesRow(body))) {
            return Reply.error(
                    400,
                    "A write's body is a JSON object with lead_id, a whole version, slot, display_name, and a status of open, priority or closed.");
        }
        if (pathLead == null) {
            boolean replaces = request.header(WRITE_MODE_HEADER)
                    .filter("replace"::equalsIgnoreCase)
                    .isPresent();
            return commit(request, body, replaces ? active(lead) : List.of(), false);
        }
        if (!lead.equals(pathLead)) {
            return Reply.error(400, "The path and the body name different leads. Send the same lead_id in both.");
        }
        List<Row> active = active(lead);
        if (active.stream().anyMatch(row -> row.version() > body.path("version").asInt())) {
            return Reply.error(409, "The lead has a newer version here already. Drop this write.");
        }
        if (deletes) {
            return active.isEmpty()
                    ? answer(lead, NOOP)
                    : write(lead, () -> store.cancel(request.callId(), store.live(lead)));
        }
        return commit(request, body, active, service == Service.CRM);
    }

    private static boolean describesRow(JsonNode body) {
        return body.hasNonNull("slot")
                && body.hasNonNull("display_name")
                && Rows.status(body).isPresent();
    }

    private Reply commit(Request request, JsonNode body, List<Row> replaced, boolean keepsOperatorFields) {
        Row kept = keepsOperatorFields && !replaced.isEmpty() ? replaced.get(0) : null;
        String lead = body.path("lead_id").asText();
        Row row = row(
                replaced.isEmpty() ? store.nextId() : replaced.get(0).id(),
                new RowSpec(
                        lead,
                        body.path("version").asInt(),
                        body.path("slot").asText(),
                        body.path("display_name").asText(),
                        kept == null ? Rows.status(body).orElseThrow() : kept.status(),
                        kept == null ? null : kept.operatorTags(),
                        body.path("crm_id").textValue(),
                        body.path("booking_id").textValue(),
                        null));
        return write(
                lead,
                () -> store.replace(
                        request.callId(), Rows.stored(row), replaced.isEmpty() ? List.of() : store.live(lead)));
    }

    /** Fills in the defaults, and drops the fields that this service doesn't have. */
    private Row row(String id, RowSpec spec) {
        return new Row(
                id,
                spec.leadId(),
                requireNonNullElse(spec.version(), 0),
                requireNonNullElse(spec.slot(), "A"),
                requireNonNullElse(spec.displayName(), "Alex Example"),
                requireNonNullElse(spec.status(), Status.OPEN),
                service == Service.CRM ? requireNonNullElse(spec.operatorTags(), List.of()) : null,
                service == Service.CRM ? null : spec.crmId(),
                service == Service.NOTIFICATIONS ? spec.bookingId() : null,
                true);
    }

    /** Commits, and tells the ledger which rows the lead has before and after. */
    private Reply write(String lead, Supplier<RecordChange> commit) {
        List<JsonNode> before = liveFields(lead);
        RecordChange change = commit.get();
        recorder.history().append(new ReplayEvent.Wrote(change, before, liveFields(lead)));
        return answer(lead, effect(service, change.kind()).word());
    }

    private List<JsonNode> liveFields(String lead) {
        return store.live(lead).stream().map(row -> row.fields()).toList();
    }

    private Reply answer(String lead, String effect) {
        return new Reply(200, items(lead).put("effect", effect), Map.of(EFFECT_HEADER, effect));
    }

    private ObjectNode items(String lead) {
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        reply.putArray("items").addAll(liveFields(lead));
        return reply;
    }

    synchronized void seed(RowSpec spec) {
        store.seed(Rows.stored(row(store.nextId(), spec)));
    }

    /** Sets an operator's version and status on the lead's contacts, of which it makes one if need be. */
    synchronized ReplayEvent.Edited edit(Fact fact) {
        List<Row> before = active(fact.leadId());
        if (before.isEmpty()) {
            seed(new RowSpec(
                    fact.leadId(),
                    fact.version(),
                    fact.slot(),
                    fact.displayName(),
                    fact.status(),
                    null,
                    null,
                    null,
                    null));
        }
        before.forEach(row -> store.seed(Rows.stored(new Row(
                row.id(),
                row.leadId(),
                fact.version(),
                row.slot(),
                row.displayName(),
                fact.status(),
                row.operatorTags(),
                null,
                null,
                true))));
        return new ReplayEvent.Edited(fact, before, active(fact.leadId()));
    }

    synchronized List<Row> active(String lead) {
        return store.live(lead).stream().map(row -> Rows.of(row.fields(), true)).toList();
    }

    synchronized List<Row> rows() {
        return store.rows().stream()
                .map(row -> Rows.of(row.fields(), store.isLive(row)))
                .toList();
    }

    synchronized void clear() {
        store.clear();
        keys.clear();
    }

    synchronized Snapshot snapshot() {
        return Snapshot.of(Stream.of(store.snapshot(), keys.snapshot()));
    }

    Store store() {
        return store;
    }
}
