package dev.aftermath.quarkus.target;

import static dev.aftermath.quarkus.target.ConfigKeys.PREFIX;
import static java.util.Comparator.comparingInt;

import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the property that an environment variable means. A variable has an underscore for a dot and a dash alike, so
 * Quarkus lists {@code QUARKUS_AFTERMATH_SANDBOXES_PAY_API_CHARGES_PATH} as {@code ….pay.api.charges.path}.
 *
 * @param clients the config keys of the REST Clients, and the names of the declared targets
 */
record EnvironmentNames(ConfigKeys keys, List<String> clients) {
    private static final String SANDBOXES = "sandboxes.*.";
    private static final String RESOURCES = "sandboxes.*.*.";
    private static final String IDEMPOTENCY_KEYS = "idempotency-keys.*";

    static boolean isVariable(ConfigValue value) {
        return String.valueOf(value.getSourceName()).startsWith(EnvConfigSource.NAME);
    }

    static String variable(String property) {
        return property.replaceAll("[^\\w<>]", "_").toUpperCase(Locale.ROOT);
    }

    /** The property, or the name as it is where it means none. */
    String respell(String name) {
        String key = name.substring(PREFIX.length());
        // The reading with the most segments wins, as a default's field may be named like a setting: defaults.version.
        return keys.patterns().stream()
                .flatMap(pattern -> respell(key, pattern).stream())
                .max(comparingInt(found -> found.split("\\.", -1).length))
                .map(found -> PREFIX + found)
                .orElse(name);
    }

    private Optional<String> respell(String key, String pattern) {
        // A client's name may have any number of parts. It is read together with its resource's.
        boolean hasClient = pattern.startsWith(SANDBOXES) || pattern.equals(IDEMPOTENCY_KEYS);
        String template = pattern.replace("*.*", "*");
        Matcher parts = Pattern.compile(template.replace(".", "\\.")
                                .replace("-", "[.-]")
                                .replace("*", hasClient ? "(.+?)" : "(\"[^\"]+\"|[^.]+)")
                        + "(\\[\\d+])?")
                .matcher(key);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String[] literals = template.split("\\*", -1);
        StringBuilder found = new StringBuilder(literals[0]);
        for (int i = 1; i < literals.length; i++) {
            found.append(hasClient && i == 1 ? names(parts.group(i), pattern) : parts.group(i))
                    .append(literals[i]);
        }
        return Optional.of(
                found + Optional.ofNullable(parts.group(literals.length)).orElse(""));
    }

    /** Spells a client, and the resource that follows it. */
    private String names(String text, String pattern) {
        boolean withResource = pattern.startsWith(RESOURCES);
        List<String> longestFirst =
                clients.stream().sorted(comparingInt(String::length).reversed()).toList();
        for (String client : longestFirst) {
            Matcher parts = Pattern.compile("(?i)\"?" + client.replaceAll("[^a-zA-Z\\d]+", "[^a-z\\\\d]+") + "[\"\\]]*"
                            + (withResource ? "\\.(.+)" : ""))
                    .matcher(text);
            if (parts.matches()) {
                return Client.segment(client) + (withResource ? "." + oneSegment(parts.group(1)) : "");
            }
        }
        if (!withResource) {
            return pattern.equals(IDEMPOTENCY_KEYS) ? text : oneSegment(text);
        }
        int dot = text.indexOf('.');
        return dot < 0 || text.startsWith("\"")
                ? text
                : text.substring(0, dot + 1) + oneSegment(text.substring(dot + 1));
    }

    private static String oneSegment(String name) {
        return name.startsWith("\"") ? name : name.replaceAll("[.\\[]", "-").replace("]", "");
    }
}
