package dev.aftermath.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A path in the syntax of {@code @Path}: {@code /charges/{id}} or {@code /files/{name: .+}}. Slashes at either end don't matter. */
public final class PathTemplate {

    /** The more literal template first, then the one with more variables, as Jakarta REST ranks them (section 3.7.2). */
    public static final Comparator<PathTemplate> MOST_SPECIFIC_FIRST = Comparator.<PathTemplate>comparingInt(
                    template -> -template.literals)
            .thenComparingInt(template -> -template.variables.size())
            .thenComparing(template -> template.text);

    // A variable's expression may hold one level of braces, as in {id: \d{3}}.
    private static final Pattern VARIABLE =
            Pattern.compile("\\{\\s*(\\w[\\w.-]*)\\s*(?::\\s*((?:[^{}]|\\{[^{}]*})*?)\\s*)?}");

    // The visible characters that RFC 3986, section 3.3, leaves out. A percent sign is taken to begin an escape.
    private static final String NOT_IN_A_PATH = "\"#<>?[\\]^`|";

    private final String text;
    private final Pattern pattern;
    private final List<String> variables = new ArrayList<>();
    private final int literals;

    public PathTemplate(String template) {
        String path = ("/" + template).replaceAll("/{2,}", "/").replaceFirst("(?<=.)/$", "");
        StringBuilder regex = new StringBuilder();
        Matcher variable = VARIABLE.matcher(path);
        int end = 0;
        while (variable.find()) {
            regex.append(literal(path.substring(end, variable.start())));
            regex.append("(?<v").append(variables.size()).append('>');
            regex.append(Objects.requireNonNullElse(variable.group(2), "[^/]+")).append(')');
            variables.add(variable.group(1));
            end = variable.end();
        }
        pattern = Pattern.compile(regex + literal(path.substring(end)) + "/?");
        text = variable.replaceAll("{$1}");
        literals = variable.replaceAll("").length();
    }

    /** Matches a literal as it is on the wire, where spaces and accents are percent-encoded. */
    private static String literal(String text) {
        if (text.contains("{") || text.contains("}")) {
            throw new IllegalArgumentException(
                    "The path has a brace that is no variable, in '" + text + "'. Write a variable as {id}.");
        }
        StringBuilder encoded = new StringBuilder();
        for (byte octet : text.getBytes(UTF_8)) {
            encoded.append(
                    octet > ' ' && NOT_IN_A_PATH.indexOf(octet) < 0
                            ? Character.toString(octet)
                            : String.format("%%%02X", octet));
        }
        return Pattern.quote(encoded.toString());
    }

    /** Whether the two differ at most in the names of their variables. */
    public boolean sameShapeAs(PathTemplate other) {
        return pattern.pattern().equals(other.pattern.pattern());
    }

    public boolean matches(String path) {
        return pattern.matcher(path).matches();
    }

    /** The variables' values, still percent-encoded, or nothing where the path doesn't match. */
    public Optional<Map<String, String>> match(String path) {
        Matcher matcher = pattern.matcher(path);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < variables.size(); i++) {
            values.put(variables.get(i), matcher.group("v" + i));
        }
        return Optional.of(values);
    }

    /** The template with its variables' expressions left out. */
    @Override
    public String toString() {
        return text;
    }
}
