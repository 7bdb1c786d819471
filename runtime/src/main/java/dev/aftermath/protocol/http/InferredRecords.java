package dev.aftermath.protocol.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Event;
import dev.aftermath.sandbox.JsonMerge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a real upstream holds, as far as its acknowledgements tell. Each {@code POST} adds a record, unless its idempotency
 * key is known for that path. The other methods act on the record that their path names.
 */
final class InferredRecords {

    private static final Pattern LAST_VARIABLE = Pattern.compile("(?<=.)/\\{[^/]*}$");
    private static final Pattern ID_FIELD = Pattern.compile("(?i)id|uuid|.*[a-z_](id|reference)");
    private static final Pattern QUESTION =
            Pattern.compile("(?i).*(search|query|lookup|find|filter|validat|quote|calculat|preview|estimat)\\w*/?");
    private static final int CANDIDATES = 100;

    /** A record. Its fields are missing once it has been deleted, or where they can't be read. */
    private static final class Known {
        final String key;
        final String issued;
        JsonNode fields;
        boolean live = true;
        boolean named;

        Known(String key, String issued, JsonNode fields) {
            this.key = key;
            this.issued = issued;
            this.fields = fields;
        }
    }

    private final HttpSemantics semantics;
    private final Set<List<String>> spentKeys = new HashSet<>();
    private final Map<String, Known> byPath = new HashMap<>();
    private final Map<String, Deque<Known>> byCollection = new HashMap<>();

    InferredRecords(HttpSemantics semantics) {
        this.semantics = semantics;
    }

    List<RecordChange> changes(Event.Acknowledged write, long seq) {
        CallRecord call = write.call();
        if (semantics.role(call) != CallSemantics.Role.WRITE
                || !isFirst(call, bare(call), semantics.keyed(call).map(CallSemantics.Keyed::key))) {
            return List.of();
        }
        if (!call.head().method().equals("POST") && !appends(call)) {
            return List.of(rewrite(write));
        }
        JsonNode fields = HttpSemantics.fieldsOf(call);
        return Bulk.of(bare(call), fields)
                .map(bulk -> addEach(bulk, call, seq))
                .orElseGet(() -> List.of(add(write, fields, seq)));
    }

    private boolean isFirst(CallRecord call, String path, Optional<String> key) {
        return key.map(text -> spentKeys.add(List.of(call.head().method(), path, text)))
                .orElse(true);
    }

    /** A JSON Patch can add to the end of an array (RFC 6902, section 4.1), unless it is tied to one version. */
    private static boolean appends(CallRecord call) {
        return call.head().method().equals("PATCH")
                && call.header("If-Match").filter(tag -> !tag.equals("*")).isEmpty()
                && call.requestBody()
                        .json()
                        .valueStream()
                        .anyMatch(step -> step.path("path").asText().endsWith("/-"));
    }

    private List<RecordChange> addEach(Bulk bulk, CallRecord call, long seq) {
        String collection = Bulk.collectionOf(bare(call));
        Origin origin = origin(call, Bulk::collectionOf);
        Optional<String> ofAll = semantics.keyIn(HttpSemantics.fieldsOf(call));
        List<RecordChange> changes = new ArrayList<>();
        for (JsonNode item : bulk.items()) {
            if (isFirst(call, collection, semantics.keyIn(item).filter(key -> ofAll.isEmpty()))) {
                String nth = "." + changes.size();
                Known record = new Known(beneathItsOwner(collection) + "/#" + seq + nth, "", item);
                byCollection
                        .computeIfAbsent(collection, none -> new ArrayDeque<>())
                        .push(record);
                RecordId id = new RecordId(
                        record.key, collection + " " + call.fingerprint() + nth, semantics.retryKey(call) + nth, "");
                changes.add(RecordChange.created(origin, id, call, item));
            }
        }
        return changes;
    }

    private RecordChange add(Event.Acknowledged write, JsonNode fields, long seq) {
        CallRecord call = write.call();
        String collection = bare(call);
        Known record = new Known(beneathItsOwner(collection) + "/#" + seq, issuedId(write, fields), fields);
        byCollection.computeIfAbsent(collection, none -> new ArrayDeque<>()).push(record);
        RecordId id = new RecordId(
                record.key, call.path() + " " + call.fingerprint(), semantics.retryKey(call), record.issued);
        return RecordChange.created(origin(call), id, call, fields);
    }

    /** {@code POST /orders/7/cancel} makes a part of the order. */
    private String beneathItsOwner(String path) {
        for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
            Known owner = find(path.substring(0, end));
            if (owner != null) {
                return owner.key + path.substring(end);
            }
        }
        return path;
    }

    /** An id that the request itself had is the client's, and every write about that order has it. */
    private static String issuedId(Event.Acknowledged write, JsonNode request) {
        Collection<String> sent = Values.of(request).values();
        Stream<String> inBody = Values.of(write.call().replyBody().json()).entrySet().stream()
                .filter(field -> ID_FIELD.matcher(field.getKey()).matches())
                .sorted(Comparator.comparing(field -> field.getKey().length()))
                .map(Map.Entry::getValue);
        Stream<String> inLocation =
                write.reply().headers().get("Location").map(url -> url.replaceAll("[?#].*|.*/", "")).stream();
        return Stream.concat(inLocation, inBody)
                .filter(id -> !id.isEmpty() && !sent.contains(id))
                .findFirst()
                .orElse("");
    }

    private RecordChange rewrite(Event.Acknowledged write) {
        CallRecord call = write.call();
        String path = bare(call)
                + RetryKey.unsigned(call.path()).substring(call.head().bare().length());
        Known known = find(path);
        Known record = known != null ? known : new Known(beneathItsOwner(path), "", MissingNode.getInstance());
        byPath.put(path, record);
        JsonNode before = record.fields;
        JsonNode body = HttpSemantics.fieldsOf(call);
        String method = call.head().method();
        record.live = !method.equals("DELETE");
        if (!record.live) {
            record.fields = MissingNode.getInstance();
        } else if (method.equals("PATCH") && before instanceof ObjectNode old && body instanceof ObjectNode patch) {
            record.fields = JsonMerge.merge(old.deepCopy(), patch);
        } else {
            record.fields = body;
        }
        Effect.Kind kind = !record.live
                ? Effect.Kind.CANCEL
                : write.reply().status() == 201 ? Effect.Kind.CREATE : Effect.Kind.UPDATE;
        return new RecordChange(
                origin(call),
                kind,
                new RecordId(record.key, call.path(), record.key, record.issued),
                call.id(),
                before,
                record.fields,
                0);
    }

    /** The record that a path names: by its issued id, by one of its own values, or as the one whose id was never heard. */
    private @Nullable Known find(String path) {
        Known known = byPath.get(path);
        if (known != null && known.live) {
            return known;
        }
        int slash = path.lastIndexOf('/');
        String name = path.substring(slash + 1);
        List<Known> live = Stream.ofNullable(byCollection.get(path.substring(0, Math.max(0, slash))))
                .flatMap(Deque::stream)
                .limit(CANDIDATES)
                .filter(record -> record.live)
                .toList();
        Known found = live.stream()
                .filter(record ->
                        record.issued.equals(name) || Values.of(record.fields).containsValue(name))
                .findFirst()
                .or(() -> live.stream()
                        .filter(record -> known == null && record.issued.isEmpty() && !record.named)
                        .reduce((later, earlier) -> earlier))
                .orElse(known);
        if (found != null) {
            found.named = true;
            byPath.put(path, found);
        }
        return found;
    }

    private static String bare(CallRecord call) {
        return call.head().bare().replaceFirst("/$", "");
    }

    private static Origin origin(CallRecord call) {
        return origin(call, UnaryOperator.identity());
    }

    private static Origin origin(CallRecord call, UnaryOperator<String> collection) {
        String template =
                collection.apply(call.operation().substring(call.operation().indexOf(' ') + 1));
        Set<Origin.Trait> traits = EnumSet.of(Origin.Trait.REMOTE, Origin.Trait.INFERRED);

        if (QUESTION.matcher(template).matches()) {
            traits.add(Origin.Trait.NAMED_LIKE_A_READ);
        }
        return new Origin(call.target(), LAST_VARIABLE.matcher(template).replaceFirst(""), traits, null);
    }
}
