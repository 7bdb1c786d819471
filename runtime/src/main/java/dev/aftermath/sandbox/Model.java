package dev.aftermath.sandbox;

import static dev.aftermath.sandbox.Layout.nameOf;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.aftermath.history.PathTemplate;
import dev.aftermath.sandbox.Layout.Kind;
import dev.aftermath.sandbox.Layout.Placed;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Input;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.api.Output;
import dev.aftermath.sandbox.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * All that is known of one resource, from its properties and from a description of its API.
 *
 * @param operations the first that matches a request answers it
 * @param generated whether a description has it
 */
record Model(Declaration declared, List<Placed> operations, RecordType type, boolean generated) {

    /** Takes what the sandbox's properties start with. */
    static List<Model> of(String property, Api api, List<Declaration> declared) {
        List<String> paths = declared.stream()
                .filter(resource -> !resource.path().isEmpty())
                .peek(Declaration::requireCollectionPath)
                .flatMap(resource -> api.readings(new PathTemplate(resource.path()).toString()))
                .toList();
        Layout layout = new Layout(api.operations(), paths);
        List<Operation> ranked = api.operations().stream()
                // Of two methods of a client for one request, that which reads the reply decides it.
                .sorted(comparing((Operation each) -> each.method().equals("HEAD"))
                        .thenComparing(each -> each.output().schema().equals(Schema.ANY))
                        .thenComparing(each -> -each.output().schema().fields().size()))
                .toList();
        Map<String, List<Placed>> generated = layout.place(ranked).stream()
                .collect(groupingBy(placed -> Layout.shape(placed.collection()), LinkedHashMap::new, toList()));
        Map<String, Model> models = new LinkedHashMap<>();
        for (Declaration resource : declared) {
            Declaration located = resource.at(locate(resource, api, generated));
            String shape = Layout.shape(located.path());
            Model other = models.put(shape, declared(located, api, generated.getOrDefault(shape, List.of())));
            if (other != null) {
                throw new IllegalArgumentException(other.declared().property() + ".path and " + resource.property()
                        + ".path are both " + located.path() + ". Declare each path once.");
            }
        }
        generated.forEach((shape, operations) -> models.computeIfAbsent(shape, absent -> {
            String path = operations.get(0).collection();
            Declaration plain = Declaration.plain(property + "." + nameOf(path), path);
            return new Model(plain, operations, RecordType.of(nameOf(path), operations), true);
        }));
        return List.copyOf(models.values());
    }

    /** A declaration's path as the description spells it. With none, it means the shortest that ends in its name. */
    private static String locate(Declaration resource, Api api, Map<String, List<Placed>> generated) {
        if (!resource.path().isEmpty()) {
            return api.readings(new PathTemplate(resource.path()).toString())
                    .filter(path -> generated.containsKey(Layout.shape(path)))
                    .findFirst()
                    .orElse(resource.path());
        }
        List<String> paths = generated.values().stream()
                .map(operations -> operations.get(0).collection())
                .toList();
        return paths.stream()
                .filter(path -> nameOf(path)
                        .replace('_', '-')
                        .equalsIgnoreCase(resource.name().replace('_', '-')))
                .min(comparing(String::length))
                .orElseThrow(() -> new IllegalArgumentException(resource.property()
                        + ".path is missing. Give the collection's path, as in /charges"
                        + (paths.isEmpty() ? "" : ", or name a generated resource: ")
                        + paths.stream()
                                .map(Layout::nameOf)
                                .distinct()
                                .sorted()
                                .limit(30)
                                .collect(joining(", "))
                        + "."));
    }

    private static Model declared(Declaration resource, Api api, List<Placed> described) {
        List<Placed> operations = new ArrayList<>();
        resource.cancel().ifPresent(request -> operations.add(cancel(request, resource.path(), api)));
        operations.addAll(described);
        operations.addAll(Layout.usualOperations(resource.path()));
        RecordType type = RecordType.of(nameOf(resource.path()), described);
        resource.defaultFields().forEachEntry((name, value) -> {
            Schema field = type.schema().field(name);
            if (!field.accepts(value) && !field.accepts(field.typed(value))) {
                throw new IllegalArgumentException(resource.property() + ".defaults." + name
                        + " can't be in a reply: it "
                        + field.checkRequest(value, name)
                                .map(mismatch -> mismatch.problem())
                                .orElse("is incomplete") + ".");
            }
        });
        return new Model(resource, operations, type, !described.isEmpty());
    }

    private static Placed cancel(String request, String collection, Api api) {
        String[] words = request.split("\\s+", 2);
        String method = words[0].toUpperCase(Locale.ROOT);
        PathTemplate path = new PathTemplate(words[1]);
        Optional<Operation> described = api.readings(path.toString())
                .map(Layout::shape)
                .flatMap(shape -> api.operations().stream()
                        .filter(each -> each.method().equals(method)
                                && Layout.shape(each.path().toString()).equals(shape)))
                .findFirst();
        Output record = new Output(Map.of("200", new Output.Content(Output.JSON, Schema.ANY)));
        return new Placed(
                described.orElse(new Operation(method, path, Input.ANY, record)), collection, Kind.CANCEL, true, "");
    }

    /** Whether any request can make a record. Where none can, the vendor must have them already. */
    boolean isCreatable() {
        return operations.stream()
                .anyMatch(each -> each.kind() == Kind.CREATE || (each.kind() == Kind.REPLACE && each.namesRecord()));
    }
}
