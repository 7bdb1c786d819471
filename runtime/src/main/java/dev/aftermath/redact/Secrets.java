package dev.aftermath.redact;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps credentials out of everything that a person or an agent is shown.
 *
 * <p>Any value in a URL may be a credential, so none is shown but {@link OwnIds Aftermath's own ids}. A path is shown by
 * its template or, where it has none, by its words. A query is shown by its names. Headers and the fields of a record
 * are masked by their names.
 */
public final class Secrets {

    public static final String MASK = "***";

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)^(?!.*idempoten).*(auth(?!or(?!i))|cookie|token|secret|passw|pwd|credential|session|signature|jwt|key$|^sig$|^code$|^pass$).*");
    private static final String ANY_VALUE = "{id}";
    private static final Pattern HTTP_OPERATION = Pattern.compile("(\\S++\\s++)(/.*+)", Pattern.DOTALL);
    private static final Pattern VARIABLE_WITH_EXPRESSION =
            Pattern.compile("\\{\\s*+(\\w[\\w.-]*+)\\s*+(?::(?:[^{}]++|\\{[^{}]*+})*+)?}");
    private static final Pattern URL_PASSWORD = Pattern.compile("://[^/\\s:@]*+:[^/\\s@]*+@");

    // A card's number has more digits.
    private static final Pattern PLAIN_VALUE =
            Pattern.compile("-?\\d{1,11}(\\.\\d{1,9})?|\\p{L}?[\\p{Ll}_-]{0,19}|[\\p{Lu}_-]{1,20}|\\{id}");

    private Secrets() {}

    /** Whether a header, parameter or field with this name is likely to hold a credential. */
    public static boolean isSecret(String name) {
        return SECRET_NAME.matcher(name).matches();
    }

    /** Whether free text, such as SQL, speaks of a password or has a URL with one. It runs on every database call. */
    public static boolean mentionsPassword(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return lower.contains("passw")
                || lower.contains("pwd")
                || lower.contains("secret")
                || lower.contains("crypt(")
                || (lower.contains("://") && URL_PASSWORD.matcher(text).find());
    }

    public static String header(String name, String value) {
        return isSecret(name) ? MASK : url(value);
    }

    /** A value that a store holds. It is shown if it is a short number, one plain word or one of Aftermath's own ids. */
    public static String value(String value) {
        return OwnIds.contains(value) || PLAIN_VALUE.matcher(value).matches() ? value : MASK;
    }

    /** As {@link #value}, unless the field is named like a credential. */
    public static String field(String name, String value) {
        return isSecret(name.substring(name.lastIndexOf('.') + 1)) ? MASK : value(value);
    }

    /** A pattern of keys, with {@code {id}} for each part that is no word. */
    public static String words(String pattern) {
        return Stream.of(pattern.split(":", -1))
                .map(part -> Segments.isWord(part.replace('/', ' ')) ? part : ANY_VALUE)
                .collect(joining(":"));
    }

    /** Names a request that no template covers. Each segment that may be a value becomes {@code {id}}. */
    public static String guessedOperation(String method, String path) {
        return method + " "
                + replaceSegments(path, (segment, previous) -> OwnIds.contains(segment) || !Segments.isWord(segment));
    }

    /**
     * An operation as a client or a plan declares it, with {@code {id}} for any credential that was pasted into its
     * path. An operation with no path stays as it is.
     */
    public static String declaredOperation(String operation) {
        Matcher http = HTTP_OPERATION.matcher(operation);
        return http.matches() ? http.group(1) + replaceSegments(http.group(2), Segments::isCredential) : operation;
    }

    private static String replaceSegments(String path, BiPredicate<String, String> isValue) {
        String[] segments = path.split("/", -1);
        for (int i = segments.length - 1; i > 0; i--) {
            if (isValue.test(segments[i], segments[i - 1])) {
                segments[i] = ANY_VALUE;
            }
        }
        return String.join("/", segments);
    }

    /** An operation as somebody typed it to pick calls. It may hold a concrete path, and a query. */
    public static String typedOperation(String operation) {
        Matcher http = HTTP_OPERATION.matcher(operation.strip());
        if (!http.matches()) {
            return url(operation);
        }
        return http.group(1)
                + Urls.pathAndQuery(
                        VARIABLE_WITH_EXPRESSION.matcher(http.group(2)).replaceAll("{$1}"));
    }

    /** A call's path and query, shown by the template in its operation. Prefer it to {@link #url} where the call is known. */
    public static String path(String operation, String path) {
        Matcher http = HTTP_OPERATION.matcher(operation);
        return http.matches() ? Urls.byTemplate(http.group(2), path) : url(path);
    }

    /** Masks the log-in and the values of a URL or a path, or of each one in a text such as an exception's message. */
    public static String url(String text) {
        return Urls.inText(text);
    }

    /** A copy in which each secret field is masked, at any depth, and so is each URL's secret. */
    public static JsonNode json(JsonNode node) {
        if (node.isObject()) {
            ObjectNode copy = JsonNodeFactory.instance.objectNode();
            node.properties()
                    .forEach(field -> copy.set(
                            field.getKey(),
                            isSecret(field.getKey()) ? TextNode.valueOf(MASK) : json(field.getValue())));
            return copy;
        }
        if (node.isArray()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(node.valueStream().map(Secrets::json).toList());
        }
        return node.isTextual() ? TextNode.valueOf(url(node.asText())) : node;
    }
}
