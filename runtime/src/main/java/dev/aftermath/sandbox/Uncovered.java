package dev.aftermath.sandbox;

import dev.aftermath.Sandbox;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.redact.Secrets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Tells the user what to declare for a request that no resource covers. */
final class Uncovered {
    private Uncovered() {}

    static String advice(String property, Sandbox.Request request, List<Declaration> declared) {
        String path = request.path();
        Optional<Declaration> nearest = declared.stream()
                .max(Comparator.comparingInt(
                        resource -> sharedStart(path, new PathTemplate(resource.path()).toString())));
        String start = "No resource of this sandbox covers " + request + ". "
                + nearest.map(resource -> "The nearest is " + resource.name() + ", at " + resource.path() + ". ")
                        .orElse("");
        String remedy =
                nearest.flatMap(resource -> asCancel(request, resource)).orElseGet(() -> asResource(property, path));
        return start + remedy + " For any other behaviour, write a bean that implements Sandbox.";
    }

    private static Optional<String> asCancel(Sandbox.Request request, Declaration resource) {
        return new PathTemplate(resource.path() + "/{record.id}/{record.verb}")
                .match(request.path())
                .filter(variables -> !request.method().equals("GET"))
                .map(variables -> "If it cancels a record, add " + resource.property() + ".cancel=" + request.method()
                        + " " + new PathTemplate(resource.path() + "/{id}/") + "/" + variables.get("record.verb")
                        + ".");
    }

    private static String asResource(String property, String path) {
        // A last segment with a digit in it is most likely an id.
        String collection = Secrets.url(path.replaceFirst("(?<=.)/(?=[^/]*\\d)[^/]*/?$|(?<=.)/$", ""));
        String name = collection.substring(collection.lastIndexOf('/') + 1);
        return "To declare a resource, add " + property + "." + name + ".path=" + collection + ".";
    }

    private static int sharedStart(String one, String other) {
        int mismatch = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return mismatch < 0 ? one.length() : mismatch;
    }
}
