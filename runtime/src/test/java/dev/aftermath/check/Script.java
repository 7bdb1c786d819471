package dev.aftermath.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Claim;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Event;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.Json;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.redact.TrialIds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a trial's history by hand. */
public final class Script {

    private final String id;
    private final History history = Histories.empty();
    private final HttpProtocol http = new HttpProtocol(List.of());
    private final Map<String, ObjectNode> rows = new HashMap<>();
    private int calls;

    /** {@code $} in a script stands for the number of its run. */
    private final int number;

    public Script(int number) {
        this.number = number;
        id = TrialIds.of(number);
    }

    /**
     * Semicolons part transactions, and commas their changes. {@code +orders#1 status=new} inserts, {@code ~} updates and
     * {@code -} deletes. An update of a row that was there before gives both values: {@code balance=100>90}. A request such as
     * {@code POST /charges cents=10 -> ch-1} goes to a real upstream, which answers with that id. {@code @Account} is a header,
     * and {@code [reset]} a fault that leaves the request without a reply.
     */
    public Script play(String script) {
        for (String step : script.replace("$", Integer.toString(number)).split(";", -1)) {
            if (step.strip().matches("[A-Z].*")) {
                request(step.strip());
            } else if (!step.isBlank()) {
                CallRecord commit = begin(
                        "db", new RequestHead("COMMIT", "", "COMMIT", true, Headers.NONE, 0), CallSemantics.PLAIN);
                Stream.of(step.split(",")).forEach(change -> change(commit, change.strip()));
                end(commit);
            }
        }
        return this;
    }

    private void change(CallRecord commit, String text) {
        String[] words = text.split(" +");
        String[] name = words[0].substring(1).split("#");
        String row = words[0].substring(1);
        ObjectNode before =
                rows.getOrDefault(row, Json.object().put("id", name[1])).deepCopy();
        ObjectNode after = before.deepCopy();
        for (String field : List.of(words).subList(1, words.length)) {
            String[] parts = field.split("[=>]");
            if (parts.length == 3) {
                before.set(parts[0], Json.orText(parts[1]));
            }
            after.set(parts[0], Json.orText(parts[parts.length - 1]));
        }
        rows.put(row, after);
        Origin origin = switch (name[0]) {
            case "lock" -> Origin.of("db", "lock", Origin.Trait.EXPIRING, Origin.Trait.EXCLUSIVE);
            case "sandbox" -> Origin.of("db", "sandbox", Origin.Trait.REMOTE);
            case "mail" -> Origin.of("db", "mail", Origin.Trait.MESSAGE);
            case "cache" ->
                text.contains("ttl=none") ? Origin.of("db", "cache") : Origin.of("db", "cache", Origin.Trait.EXPIRING);
            default -> Origin.of("db", name[0]);
        };
        JsonNode none = MissingNode.getInstance();
        history.append(RecordChange.between(
                origin,
                RecordId.of(after, List.of("id")),
                commit,
                text.startsWith("+") ? none : before,
                text.startsWith("-") ? none : after));
    }

    private void request(String text) {
        String[] halves = text.split(" -> ");
        String[] words = halves[0].split(" +");
        ObjectNode body = Json.object();
        Stream.of(words)
                .skip(2)
                .filter(word -> word.contains("="))
                .map(field -> field.split("="))
                .forEach(field -> body.set(field[0], Json.orText(field[1])));
        Headers headers = new Headers(Stream.of(words)
                .filter(word -> word.startsWith("@"))
                .map(word -> Map.entry(word.substring(1), "x"))
                .toList());
        CallRecord call = begin("shop", http.describe(words[0], words[1], "", headers, 0), http.semantics());
        call.requestBody().append(UTF_8.encode(body.toString()));
        if (halves.length > 1) {
            call.keepReply(UTF_8.encode(Json.object().put("id", halves[1]).toString()));
        }
        if (text.endsWith("[reset]")) {
            history.append(new Event.Struck("shop", call, "resets", "resets"));
            call.finish();
        } else {
            end(call);
        }
    }

    private CallRecord begin(String target, RequestHead head, CallSemantics semantics) {
        CallRecord call = history.begin(target, head);
        history.append(new TrialEvent.Named(
                call,
                new CallName(target, head.operation(), RunId.ofCaller(1), ++calls),
                semantics,
                head.write(),
                0,
                true));
        call.markReachedUpstream();
        return call;
    }

    private static void end(CallRecord call) {
        call.upstreamAnswered(new CallRecord.ReplyHead(200, Headers.NONE));
        call.clientAnswered(call.upstreamReply());
        call.finish();
    }

    public Trace claiming(Claim claim) {
        history.append(new TrialEvent.Claimed(RunId.ofCaller(1), claim, 0));
        return Trace.of(id, http.semantics().withInferredEffects("shop", history.entries()));
    }
}
