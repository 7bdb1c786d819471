package dev.aftermath.sandbox;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.Field;
import dev.aftermath.history.Json;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.redact.Secrets;
import dev.aftermath.sandbox.api.Refusal;
import dev.aftermath.sandbox.schema.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The records of one resource, and the rules for writing them. The caller lets one request in at a time. */
final class Resource {
    private final Model model;
    private final Declaration declared;
    private final RecordType type;
    private final Field id;
    private final ObjectNode defaults;
    private final Store store;
    private final Set<String> issued = new HashSet<>();
    private boolean seeded;

    Resource(Model model, String target, Recorder recorder) {
        this.model = model;
        declared = model.declared();
        type = model.type();
        id = new Field(type.idField());
        defaults = declared.defaultFields();
        String path = new PathTemplate(declared.path()).toString();
        Set<Origin.Trait> traits = declared.identity().stream().map(Field::name).anyMatch(Secrets::isSecret)
                ? Set.of(Origin.Trait.REMOTE, Origin.Trait.SECRET_IDENTITY)
                : Set.of(Origin.Trait.REMOTE);
        Origin origin = new Origin(target, path, traits, declared.version().orElse(null));
        store = new Store(origin, declared.name(), recorder, this::names);
    }

    Model model() {
        return model;
    }

    Store store() {
        return store;
    }

    String idOf(Row row) {
        return id.text(row.fields()).orElse("");
    }

    /** With no identity but the id that we gave it, a record is known again by its content. */
    private RecordId names(Row row) {
        boolean ours = issued.contains(idOf(row)) || idOf(row).startsWith(declared.name() + "-");
        String fingerprint =
                declared.identity().isEmpty() && ours && row.identity().equals(row.id())
                        ? RecordId.of(row.fields(), List.of(id.name())).fingerprint()
                        : row.identity();
        return new RecordId(row.id(), row.identity(), fingerprint, ours ? idOf(row) : "");
    }

    /** The live record. One that no request can have made is taken to exist, unless a test has seeded its own. */
    Optional<Row> find(Address address) {
        boolean presumed = (address.id().isEmpty() || !model.isCreatable()) && !seeded && !store.knows(address.key());
        return presumed
                ? Optional.of(rowAt(address, completed(Json.object(), address), Optional.empty()))
                : store.find(address.key());
    }

    Row live(Address address) {
        return find(address)
                .orElseThrow(() -> new Refusal(
                        404, "No live record of " + declared.path() + " has the id '" + address.id() + "'."));
    }

    /** The live records of a collection that match a query. A generated one ignores a parameter that names no field. */
    List<JsonNode> list(Address collection, Map<String, List<String>> query) {
        return matching(
                candidates(query).stream()
                        .filter(row -> collection.holds(row, idOf(row)))
                        .toList(),
                query);
    }

    /** The live records that match a query, and that hold each variable of a path. */
    List<JsonNode> lookUp(Map<String, String> variables, Map<String, List<String>> query) {
        List<Row> rows = candidates(query).stream()
                .filter(row -> variables.entrySet().stream()
                        .allMatch(variable -> holds(row.fields(), variable.getKey(), variable.getValue())))
                .toList();
        return matching(rows, query);
    }

    /** The variable {@code order} means the field {@code order} or {@code orderId}. Where there is none, any will do. */
    private static boolean holds(JsonNode record, String variable, String value) {
        List<JsonNode> named = record.propertyStream()
                .filter(field -> !variable.equals("id")
                        && Words.plain(field.getKey()).matches(Pattern.quote(Words.plain(variable)) + "(id)?"))
                .map(Map.Entry::getValue)
                .toList();
        return (named.isEmpty() ? record.valueStream() : named.stream())
                .anyMatch(field -> field.isObject()
                        ? holds(field, variable, value)
                        : field.asText().equals(value));
    }

    private List<JsonNode> matching(List<Row> rows, Map<String, List<String>> query) {
        List<JsonNode> matches = rows.stream().map(Row::fields).toList();
        for (Map.Entry<String, List<String>> parameter : query.entrySet()) {
            Optional<Field> field = model.generated()
                    ? filterNamed(parameter.getKey(), rows)
                    : Optional.of(new Field(parameter.getKey()));
            if (field.isPresent()) {
                matches = matches.stream()
                        .filter(record -> field.get()
                                .text(record)
                                .or(() -> field.get().text(type.schema().fit(record)))
                                .filter(parameter.getValue()::contains)
                                .isPresent())
                        .toList();
            }
        }
        return matches;
    }

    private Optional<Field> filterNamed(String parameter, List<Row> rows) {
        Field nested = new Field(parameter.replace("]", "").replace('[', '.'));
        if (rows.stream().anyMatch(row -> nested.text(row.fields()).isPresent())) {
            return Optional.of(nested);
        }
        return type.schema().fields().stream()
                .filter(name -> Words.plain(name).equals(Words.plain(parameter)))
                .map(Field::new)
                .findFirst();
    }

    /** A query that names one identity costs no scan. */
    private List<Row> candidates(Map<String, List<String>> query) {
        List<List<String>> values = declared.identity().stream()
                .map(field -> query.getOrDefault(field.name(), List.of()))
                .toList();
        if (!values.isEmpty()
                && values.stream().allMatch(value -> value.size() == 1)
                && !declared.identity().contains(id)) {
            return store.live(Declaration.identityOf(
                    values.stream().map(value -> value.get(0)).toList()));
        }
        return store.rows().stream().filter(store::isLive).toList();
    }

    Row create(long callId, Address address, ObjectNode fields) {
        Row row = newRow(completed(fields, address), address);
        store.put(callId, row);
        return row;
    }

    /** Stores a record in the place of the one at its address, if there is one. */
    Row write(long callId, Address address, ObjectNode record) {
        Optional<Row> old = find(address);
        requireOrderedVersion(record);
        if (declared.rejectsStale()
                && old.isPresent()
                && declared.version().orElseThrow().lower(record, old.get().fields())) {
            throw new Refusal(
                    409,
                    "The record has a higher "
                            + declared.version().orElseThrow().name() + " than this write.");
        }
        old.ifPresent(store::seed);
        Row row = rowAt(address, record, old);
        store.put(callId, row);
        return row;
    }

    void cancel(long callId, Row row) {
        store.seed(row);
        store.cancel(callId, List.of(row));
    }

    /** Keeps the id that the path or the record gives. */
    void seed(Address address, ObjectNode fields) {
        ObjectNode record = completed(fields, address);
        String given = address.id().isEmpty() ? id.text(record).orElse("") : address.id();
        boolean isOnlyRecord = model.operations().stream()
                .noneMatch(each ->
                        each.namesRecord() || each.kind() == Layout.Kind.CREATE || each.kind() == Layout.Kind.LIST);
        store.seed(
                given.isEmpty() && !isOnlyRecord
                        ? newRow(record, address)
                        : rowAt(address.withId(isOnlyRecord ? "" : given), record, Optional.empty()));
        seeded = true;
    }

    Snapshot snapshot() {
        Snapshot rows = store.snapshot();
        Set<String> ids = Set.copyOf(issued);
        boolean wasSeeded = seeded;
        return () -> {
            rows.restore();
            issued.addAll(ids);
            seeded = wasSeeded;
        };
    }

    void clear() {
        store.clear();
        issued.clear();
        seeded = false;
    }

    /**
     * A generated resource keeps an id that the client has picked. If that is taken, the new record gets another id and the
     * same identity, so that the checks see a duplicate where the vendor might have made one.
     */
    private Row newRow(ObjectNode record, Address wanted) {
        Address picked = wanted.id().isEmpty() && model.generated()
                ? wanted.withId(
                        id.text(record).filter(text -> !text.equals("0")).orElse(""))
                : wanted;
        Address address = picked.id().isEmpty() || store.find(picked.key()).isPresent() ? freshAddress(wanted) : picked;
        // Where the identity is the client's own id, it is read before ours takes its place.
        JsonMerge.fill(record, Json.object().put(id.name(), (picked.id().isEmpty() ? address : picked).id()));
        String identity = declared.identity().isEmpty()
                ? (picked.id().isEmpty() ? address : picked).key()
                : declared.identityOf(record).orElseThrow(() -> lacksIdentity(record));
        return new Row(address.key(), identity, record.set(id.name(), type.typedId(address.id())));
    }

    /** Where a schema leaves too few ids, a plain one takes over. */
    private Address freshAddress(Address collection) {
        Address address;
        int attempts = 0;
        do {
            String plain = store.nextId();
            address = collection.withId(attempts++ < 100 ? type.idLike(plain) : plain);
        } while (store.knows(address.key()));
        issued.add(address.id());
        return address;
    }

    /** A record that lacks its declared identity is refused, because its duplicates would pass unseen. */
    private Refusal lacksIdentity(JsonNode record) {
        return new Refusal(
                400,
                "The record has no "
                        + declared.identity().stream().map(Field::name).collect(joining(" or no "))
                        + ", so its duplicates can't be found. Set " + declared.property()
                        + ".identity to one of its fields: "
                        + record.propertyStream()
                                .map(Map.Entry::getKey)
                                .filter(name -> !name.equals(id.name()))
                                .limit(30)
                                .collect(joining(", "))
                        + ".");
    }

    /** A record keeps its identity unless the write names another. */
    private Row rowAt(Address address, ObjectNode record, Optional<Row> old) {
        if (!address.id().isEmpty()) {
            record.set(id.name(), type.typedId(address.id()));
        }
        Optional<String> named = declared.identityOf(record);
        String identity = old.filter(row -> named.isEmpty() || named.equals(declared.identityOf(row.fields())))
                .map(Row::identity)
                .orElse(named.orElse(address.key()));
        return new Row(address.key(), identity, record);
    }

    /** Adds the variables of the path and the declared defaults to the fields of a request. */
    ObjectNode completed(ObjectNode fields, Address address) {
        requireOrderedVersion(fields);
        address.scope().forEach((name, value) -> {
            // In /orders/{id}/charges, the id is not the charge's.
            String field = model.generated() && name.equals(id.name()) ? "parent_id" : name;
            JsonMerge.fill(fields, Json.object().put(field, value));
        });
        JsonMerge.fill(fields, defaults);
        return fields;
    }

    /** Refuses a version that can't be ordered, because a stale write would pass unseen. */
    private void requireOrderedVersion(JsonNode record) {
        declared.version()
                .filter(field ->
                        field.text(record).isPresent() && field.version(record).isEmpty())
                .ifPresent(field -> {
                    throw new Refusal(
                            400,
                            "The record's " + field.name()
                                    + " is neither a number nor an ISO 8601 time with an offset, so it can't be ordered. Set "
                                    + declared.property() + ".version to a field that is.");
                });
    }
}
