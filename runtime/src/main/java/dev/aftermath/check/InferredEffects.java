package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Change;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.Idempotency;
import dev.aftermath.redact.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads effects off the wire, where no sandbox knows the truth: each HTTP write that the upstream acknowledged, with
 * one effect per idempotency key, and each change that a database or a mail server reported.
 *
 * <p>Nothing is known of the upstream's records, so an inferred effect has no live records, and only a deletion of rows has a
 * {@code before}.
 */
public final class InferredEffects {

    private static final Set<String> HTTP_WRITES = Set.of("POST", "PUT", "PATCH", "DELETE");
    private static final Pattern LAST_VARIABLE = Pattern.compile("(?<=.)/\\{[^/]*}$");

    private InferredEffects() {}

    /** The same history, with an effect in the place of each acknowledgement that stands for one. */
    public static List<Entry> in(List<Entry> history, Predicate<String> sandboxed) {
        Set<List<String>> keys = new HashSet<>();
        List<Entry> entries = new ArrayList<>(history.size());
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Acknowledged write
                    && isHttpWrite(write.call())
                    && !sandboxed.test(write.call().target())
                    && !Errands.isQuery(write.call())
                    && isFirst(write, keys)) {
                entries.add(new Entry(entry.seq(), entry.tick(), effect(write)));
            } else if (entry.event() instanceof Change change) {
                entries.add(new Entry(entry.seq(), entry.tick(), effect(change)));
            } else {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** SQL has a DELETE too, but no path. */
    static boolean isHttpWrite(CallRecord call) {
        return HTTP_WRITES.contains(call.head().method()) && call.path().startsWith("/");
    }

    private static Committed effect(Change change) {
        JsonNode rows = JsonNodeFactory.instance
                .objectNode()
                .put("request", change.request())
                .put("records", change.records());
        boolean deletes = change.kind() == Effect.Kind.CANCEL;
        JsonNode none = MissingNode.getInstance();
        return inferred(
                change.call(),
                change.resource(),
                change.kind(),
                change.identity(),
                deletes ? rows : none,
                deletes ? none : rows);
    }

    private static boolean isFirst(Event.Acknowledged write, Set<List<String>> keys) {
        return Idempotency.keyIn(write.call().head().headers())
                .map(key -> keys.add(List.of(write.call().target(), key)))
                .orElse(true);
    }

    private static Committed effect(Event.Acknowledged write) {
        CallRecord call = write.call();
        String method = call.head().method();
        Effect.Kind kind = switch (method) {
            case "POST" -> Effect.Kind.CREATE;
            case "DELETE" -> Effect.Kind.CANCEL;
            default -> write.reply().status() == 201 ? Effect.Kind.CREATE : Effect.Kind.UPDATE;
        };
        String template = call.operation().substring(call.operation().indexOf(' ') + 1);
        String resource = LAST_VARIABLE.matcher(template).replaceFirst("");
        // A POST's path names a collection, so only its body tells one record from another.
        String identity = call.path() + (method.equals("POST") ? " " + call.fingerprint() : "");

        JsonNode after = kind == Effect.Kind.CANCEL
                ? MissingNode.getInstance()
                : call.requestBody().json();
        return inferred(call, resource, kind, identity, MissingNode.getInstance(), after);
    }

    private static Committed inferred(
            CallRecord call, String resource, Effect.Kind kind, String identity, JsonNode before, JsonNode after) {
        return new Committed(
                new Committed.Origin(call.target(), resource, null, true, Secrets.isInPathOf(call.operation())),
                kind,
                identity,
                call.id(),
                before,
                after,
                List.of(),
                List.of());
    }
}
