package dev.aftermath.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Locale;
import java.util.regex.Pattern;

/** Masks credentials. Everything that shows a header or a URL to a person or an agent goes through here. */
public final class Secrets {

    public static final String MASK = "***";

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)^(?!.*idempoten).*(auth|cookie|token|secret|passw|pwd|credential|session|signature|jwt|key$|^sig$|^code$|^pass$).*");
    private static final Pattern USER_INFO = Pattern.compile("(?<=//)[^/?#\\s]*@");
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&;#])([^=&;#\\s]+)=([^&;#\\s]*)");
    // A parameter whose value is a URL, escaped or not, with a log-in or parameters of its own.
    private static final Pattern INNER_URL = Pattern.compile("(?i)[a-z]++(:|%3A)(/|%2F){2}.*(%40|\\?|%3F|%23).*");

    private static final Pattern URL_PASSWORD = Pattern.compile("://[^/\\s:@]*+:[^/\\s@]*+@");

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

    /** Masks the segments of a path that look like credentials. */
    public static String path(String path) {
        return PathSecrets.byShape(path);
    }

    /** Whether an operation's path has a variable that is named like a credential, as in {@code POST /hooks/{token}}. */
    public static boolean isInPathOf(String operation) {
        return PathSecrets.namesOne(operation);
    }

    /** A request's path and query. Where a variable of its path is a credential, the template stands for the path. */
    public static String path(RequestHead head) {
        String template = head.operation().substring(head.operation().indexOf(' ') + 1);
        return url(
                isInPathOf(template)
                        ? template + head.path().substring(head.bare().length())
                        : head.path());
    }

    /** Masks the log-in, and the secret segments and parameters, of a URL or of a path with a query. */
    public static String url(String url) {
        String anonymous = path(USER_INFO.matcher(url).replaceAll(MASK + "@"));
        return PARAMETER
                .matcher(anonymous)
                .replaceAll(parameter -> isSecret(parameter.group(1))
                                || INNER_URL.matcher(parameter.group(2)).matches()
                        ? "$1=" + MASK
                        : "$0");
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
