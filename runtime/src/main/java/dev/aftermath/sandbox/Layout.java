package dev.aftermath.sandbox;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.history.PathTemplate;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.schema.Schema;
import dev.aftermath.sandbox.schema.Words;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from the paths of an API which collection each operation is about, and what it does there. */
final class Layout {
    /** What an operation does. */
    enum Kind {
        CREATE,
        LIST,
        READ,
        /** It finds records by something other than their id. */
        LOOKUP,
        REPLACE,
        UPDATE,
        ACTION,
        CANCEL,
        /** It answers with a sample, and keeps nothing. */
        QUESTION
    }

    /**
     * An operation in its place.
     *
     * @param namesRecord whether the last variable of its path is a record's id
     * @param action the words after that variable, as in {@code capture}
     */
    record Placed(Operation operation, String collection, Kind kind, boolean namesRecord, String action) {}

    private static final Pattern RECORD = Pattern.compile("(.*)/\\{[^/]*}");
    private static final Pattern BENEATH_A_RECORD = Pattern.compile("(.*)/\\{[^/{}]*}[/:]([^{}]+)");
    private static final Pattern PLURAL = Pattern.compile(".*[^su]s");
    private static final Pattern QUESTION =
            Pattern.compile("(?i).*[/:]_?(search|query|lookup|find|filter|validate|calculate|preview|estimate)");
    private static final Pattern SEARCH =
            Pattern.compile("(?i).*([/:_-]by[^/]*|(search|query|lookup|find|filter)[^/]*)");

    private final Map<String, Operation> byMethodAndShape = new HashMap<>();
    private final Set<String> collections;

    /** {@code declared} are the paths that the user has called collections. */
    Layout(List<Operation> operations, Collection<String> declared) {
        collections = new HashSet<>(declared.stream().map(Layout::shape).collect(toSet()));
        for (Operation operation : operations) {
            byMethodAndShape.putIfAbsent(operation.method() + " " + shape(pathOf(operation)), operation);
            Matcher record = RECORD.matcher(pathOf(operation));
            if (record.matches()) {
                collections.add(shape(record.group(1)));
            }
        }
        operations.stream().filter(this::createsRecords).forEach(post -> collections.add(shape(pathOf(post))));
    }

    /** Equal for two paths that differ only in the names of their variables, or in slashes at their ends. */
    static String shape(String path) {
        return ("/" + path).replaceAll("\\{[^}]*}", "{}").replaceAll("/+", "/").replaceFirst("(/|\\.json)$", "");
    }

    /** The last word of a collection's path. */
    static String nameOf(String path) {
        String name = path.replaceAll("/?\\{[^}]*}", "").replaceAll(".*/|[^\\w-]", "");
        return name.isEmpty() ? "records" : name;
    }

    private static String pathOf(Operation operation) {
        return operation.path().toString().replaceFirst("\\.json$", "");
    }

    /** Beneath a record, a plural is a collection and any other word an action. So is one that answers with that record. */
    private boolean createsRecords(Operation post) {
        String path = pathOf(post);
        if (!post.method().equals("POST")
                || RECORD.matcher(path).matches()
                || QUESTION.matcher(path).matches()) {
            return false;
        }
        Matcher beneath = BENEATH_A_RECORD.matcher(path);
        if (!beneath.matches()) {
            return true;
        }
        Operation owner = byMethodAndShape.get("GET " + shape(beneath.group(1) + "/{}"));
        return PLURAL.matcher(path).matches()
                && (owner == null
                        || !owner.output().schema().isSameTypeAs(post.output().schema()));
    }

    List<Placed> place(List<Operation> operations) {
        List<Placed> all = operations.stream().map(this::place).toList();
        List<Placed> creations =
                all.stream().filter(each -> each.kind() == Kind.CREATE).toList();
        Map<String, Long> sizes = all.stream().collect(groupingBy(each -> shape(each.collection()), counting()));
        return all.stream()
                .map(each -> mayLookUp(each, sizes.getOrDefault(shape(each.collection()), 0L) == 1)
                        ? asLookup(each, creations).orElse(each)
                        : each)
                .toList();
    }

    /** A read by id stays one where other operations share its collection. */
    private boolean mayLookUp(Placed read, boolean alone) {
        if (read.kind() != Kind.READ && read.kind() != Kind.QUESTION) {
            return false;
        }
        return read.namesRecord()
                ? alone || !read.action().isEmpty()
                : collections.contains(shape(read.collection()))
                        || SEARCH.matcher(read.collection()).matches();
    }

    /** {@code GET /charges/by-order/{order}} names what {@code POST /charges} creates, and answers with the same type. */
    private static Optional<Placed> asLookup(Placed read, List<Placed> creations) {
        String path = pathOf(read.operation());
        String words = Words.plain(read.action().isEmpty() ? shape(path) : read.action());
        Schema reply = read.operation().output().schema();
        return creations.stream()
                .filter(creation -> words.contains(Words.stem(Words.plain(nameOf(creation.collection())))))
                .filter(creation -> Stream.of(reply, Listing.elementOf(reply, path))
                        .anyMatch(creation.operation().output().schema()::isSameTypeAs))
                .min(comparing(creation -> creation.collection().length()))
                .map(creation -> new Placed(read.operation(), creation.collection(), Kind.LOOKUP, false, ""));
    }

    private Placed place(Operation operation) {
        String path = pathOf(operation);
        Matcher record = RECORD.matcher(path);
        if (record.matches()) {
            // With no other way to make a record, POST /payments/{orderId} makes one.
            boolean creates = operation.method().equals("POST")
                    && operation.output().mayCreate()
                    && !byMethodAndShape.containsKey("POST " + shape(record.group(1)));
            return new Placed(operation, record.group(1), creates ? Kind.CREATE : onRecord(operation), true, "");
        }
        boolean reads = onRecord(operation) == Kind.READ;
        Schema reply = operation.output().schema();
        boolean lists = reply.equals(Schema.ANY) || Listing.isList(reply, path);
        if (collections.contains(shape(path))) {
            Kind kind = operation.method().equals("POST") ? Kind.CREATE : onRecord(operation);
            return new Placed(operation, path, reads && lists ? Kind.LIST : kind, false, "");
        }
        boolean asks =
                QUESTION.matcher(path).matches() && (reads || operation.method().equals("POST"));
        Matcher beneath = BENEATH_A_RECORD.matcher(path);
        if (beneath.matches()) {
            return new Placed(
                    operation, beneath.group(1), reads || asks ? Kind.READ : Kind.ACTION, true, beneath.group(2));
        }
        if (asks) {
            String parent = path.replaceFirst("[/:][^/:]*$", "");
            return lists && collections.contains(shape(parent))
                    ? new Placed(operation, parent, Kind.LIST, false, "")
                    : new Placed(operation, path, Kind.QUESTION, false, "");
        }
        // What is left is the one record of its path, as /settings is.
        return new Placed(operation, path, onRecord(operation), false, "");
    }

    private static Kind onRecord(Operation operation) {
        return switch (operation.method()) {
            case "PUT" -> Kind.REPLACE;
            case "PATCH", "POST" -> Kind.UPDATE;
            case "DELETE" -> Kind.CANCEL;
            default -> Kind.READ;
        };
    }

    /** What a declared resource answers, whatever else describes it. Its {@code cancel} request is not among them. */
    static List<Placed> usualOperations(String collection) {
        // Named apart from any variable of the collection's own, which may be {id}.
        String record = collection + "/{record.id}";
        String action = record + "/{" + Route.ACTION + "}";
        return List.of(
                usual("POST", collection, collection, Kind.CREATE),
                usual("GET", collection, collection, Kind.LIST),
                usual("GET", record, collection, Kind.READ),
                usual("PUT", record, collection, Kind.REPLACE),
                usual("PATCH", record, collection, Kind.UPDATE),
                usual("POST", record, collection, Kind.UPDATE),
                usual("DELETE", record, collection, Kind.CANCEL),
                usual("POST", action, collection, Kind.ACTION),
                usual("PUT", action, collection, Kind.ACTION),
                usual("PATCH", action, collection, Kind.ACTION));
    }

    private static Placed usual(String method, String path, String collection, Kind kind) {
        Operation operation = Operation.plain(method, new PathTemplate(path), Schema.ANY);
        return new Placed(operation, collection, kind, !path.equals(collection), "");
    }
}
