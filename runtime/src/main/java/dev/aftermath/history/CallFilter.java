package dev.aftermath.history;

import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks calls by operation.
 *
 * <p>An operation that is spelt as one of the client's own picks exactly that one, so {@code GET /items/{id}} spares
 * {@code GET /items/search}. Any other is matched against the concrete path.
 */
public final class CallFilter implements Predicate<CallRecord> {

    private final @Nullable String operation;
    private final String method;
    private final @Nullable PathTemplate path;

    /** A null operation picks every call. */
    public CallFilter(@Nullable String operation, Set<String> clientOperations) {
        String[] words =
                operation == null ? new String[] {""} : operation.strip().split("\\s+", 2);
        method = words[0];
        PathTemplate template = words.length == 2 && words[1].startsWith("/") ? new PathTemplate(words[1]) : null;
        this.operation = template == null ? operation : method.toUpperCase(Locale.ROOT) + " " + template;
        path = template == null || clientOperations.contains(this.operation) ? null : template;
    }

    @Override
    public boolean test(CallRecord call) {
        return picks(call.operation(), call.head().method(), call.head().bare());
    }

    /** Whether it picks calls with this operation, read as if it were a concrete request. */
    public boolean covers(String otherOperation) {
        String[] words = otherOperation.split(" ", 2);
        return picks(otherOperation, words[0], words[words.length - 1]);
    }

    private boolean picks(String callOperation, String callMethod, String callPath) {
        if (operation == null || operation.equals(callOperation)) {
            return true;
        }
        if (path != null) {
            return method.equalsIgnoreCase(callMethod) && path.matches(callPath);
        }
        String unquoted = operation.replace("\"", "");
        // A table's name may come with its schema.
        String unqualified = callPath.contains("@") ? callPath : callPath.substring(callPath.indexOf('.') + 1);
        return unquoted.equalsIgnoreCase(callMethod)
                || unquoted.equalsIgnoreCase(callMethod + " " + callPath)
                || unquoted.equalsIgnoreCase(callMethod + " " + unqualified);
    }
}
