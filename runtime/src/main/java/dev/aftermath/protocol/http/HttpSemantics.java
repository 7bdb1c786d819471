package dev.aftermath.protocol.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.Sandbox;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.Headers;
import dev.aftermath.history.Json;
import dev.aftermath.sandbox.api.Idempotency;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What HTTP calls mean, for one target. */
public final class HttpSemantics implements CallSemantics {

    /** Tells the role of a request, for a client that also asks by {@code POST}. */
    @FunctionalInterface
    public interface Roles {
        Roles BY_METHOD = call -> Role.WRITE;

        /** Asked only about a request whose method is not safe. */
        Role of(CallRecord call);
    }

    private static final String FORM = "application/x-www-form-urlencoded";
    // Every OAuth 2 request for an access token is a form with this field (RFC 6749, section 4).
    private static final Pattern TOKEN_REQUEST = Pattern.compile("(^|&)grant_type=");
    private static final List<String> ON_READS = List.of(
            "resets", "responds-with:503", "responds-with:429", "hangs", "resets always", "responds-with:503 always");
    private static final List<String> ON_WRITES = List.of(
            "resets",
            "responds-with:503",
            "responds-with:429",
            "loses-reply",
            "commits-then-responds-with:504",
            "delivers-late",
            "hangs",
            "holds",
            "resets always",
            "responds-with:503 always",
            "loses-reply always",
            "loses-reply then responds-with:503");

    private final Roles roles;
    private volatile Idempotency idempotency = Idempotency.USUAL;

    HttpSemantics(Roles roles) {
        this.roles = roles;
    }

    public void idempotency(Idempotency ofThisVendor) {
        idempotency = ofThisVendor;
    }

    /** A client keeps its access token from run to run, so the request for it is not the operation's. */
    @Override
    public Role role(CallRecord call) {
        Role byHead = CallSemantics.super.role(call);
        if (byHead != Role.WRITE) {
            return byHead;
        }
        String body = call.body();
        return body.contains("grant_type=") && TOKEN_REQUEST.matcher(body).find() ? Role.HOUSEKEEPING : roles.of(call);
    }

    @Override
    public String retryKey(CallRecord call) {
        return RetryKey.of(call).toString();
    }

    @Override
    public Optional<Keyed> keyed(CallRecord call) {
        return idempotency
                .scopedKeyOf(
                        call.head().method(),
                        call.head().bare(),
                        call.head().headers().lines(),
                        () -> fieldsOf(call))
                .map(key -> new Keyed(key, () -> contentOf(call)));
    }

    Optional<String> keyIn(JsonNode record) {
        return idempotency.keyOf(List.of(), () -> record);
    }

    private JsonNode contentOf(CallRecord call) {
        JsonNode fields = fieldsOf(call);
        return Json.object()
                .put("request", call.head().method() + " " + RetryKey.unsigned(call.path()))
                .set("body", fields.isMissingNode() ? TextNode.valueOf(call.fingerprint()) : fields);
    }

    /** A body of JSON or a form, as JSON. Any other is a missing node. */
    static JsonNode fieldsOf(CallRecord call) {
        return call.head().headers().hasContentType(FORM) && !call.bodyCut()
                ? new Sandbox.Request("", "", Map.of("Content-Type", FORM), call.body(), 0).fields()
                : call.requestBody().json();
    }

    @Override
    public String result(CallRecord call) {
        return call.status() == 0 ? CallSemantics.super.result(call) : Integer.toString(call.status());
    }

    /** A 404 is an answer, so asking again is polling. */
    @Override
    public boolean invitesRetry(CallRecord call) {
        int status = call.status();
        return status == 0 || call.replyCut() || status >= 500 || status == 408 || status == 425 || status == 429;
    }

    @Override
    public Duration retryAfter(CallRecord call) {
        return RetryAfter.of(call);
    }

    @Override
    public List<String> faults(CallRecord call, Role role) {
        return CallSemantics.withStreamCut(role == Role.WRITE ? ON_WRITES : ON_READS, call, cutOf(call));
    }

    /** A close is the cut that is easiest to take for the end. Where HTTP/1 frames no other end, it is one. */
    private static String cutOf(CallRecord call) {
        Headers reply = call.upstreamReply().headers();
        return reply.get("Transfer-Encoding")
                        .or(() -> reply.get("Content-Length"))
                        .isPresent()
                ? "closes"
                : "resets";
    }

    /** A vendor answers so while it is still at work on that key (draft-ietf-httpapi-idempotency-key-header, section 2.7). */
    @Override
    public List<String> faultsOnARepeat(CallRecord call, CallRecord earlier) {
        boolean mayBeUnderWay = earlier.status() == 0 && earlier.reachedUpstream();
        return mayBeUnderWay && keyed(call).isPresent() && retryKey(call).equals(retryKey(earlier))
                ? List.of("responds-with:409")
                : List.of();
    }

    @Override
    public boolean showsEffects() {
        return true;
    }

    @Override
    public List<Entry> withInferredEffects(String target, List<Entry> history) {
        InferredRecords records = new InferredRecords(this);
        return history.stream()
                .flatMap(entry -> {
                    List<RecordChange> changes = entry.event() instanceof Event.Acknowledged write
                                    && write.call().target().equals(target)
                            ? records.changes(write, entry.seq())
                            : List.of();
                    return changes.isEmpty()
                            ? Stream.of(entry)
                            : changes.stream().map(change -> new Entry(entry.seq(), entry.tick(), change));
                })
                .toList();
    }
}
