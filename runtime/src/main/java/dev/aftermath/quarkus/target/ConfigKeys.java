package dev.aftermath.quarkus.target;

import static java.util.Comparator.comparingInt;

import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/**
 * The keys under {@code quarkus.aftermath.}, such as {@code sandboxes.*.*.path}. Quarkus only warns of an unknown key,
 * and a misspelt sandbox would leave the real dependency in its place.
 */
public record ConfigKeys(List<String> patterns) {
    static final String PREFIX = "quarkus.aftermath.";

    private static final Pattern SEGMENT = Pattern.compile("\"[^\"]*\"|[^.]+");

    /** The keys of these config mappings. */
    public static ConfigKeys of(Class<?>... mappings) {
        return new ConfigKeys(Stream.of(mappings)
                .map(ConfigMappings.ConfigClass::configClass)
                .flatMap(mapping -> ConfigMappings.getProperties(mapping).keySet().stream())
                .map(name -> name.substring(PREFIX.length()).replace("[*]", ""))
                .distinct()
                .sorted()
                .toList());
    }

    /** Fails if the active profiles set any other key under the prefix. */
    public void check(Config config) {
        EnvironmentNames environment = new EnvironmentNames(this, List.of());
        Map<String, String> problems = new TreeMap<>();
        for (String name : config.getPropertyNames()) {
            if (!name.startsWith(PREFIX) || knows(name)) {
                continue;
            }
            var value = Expressions.withoutExpansion(() -> config.getConfigValue(name));
            boolean variable = value instanceof ConfigValue found && EnvironmentNames.isVariable(found);
            if (value.getValue() != null && !(variable && knows(environment.respell(name)))) {
                String nearest = PREFIX + nearest(name.substring(PREFIX.length()));
                problems.put(
                        name,
                        (variable ? EnvironmentNames.variable(name) : name)
                                + " is not a property of Aftermath. Did you mean "
                                + (variable ? EnvironmentNames.variable(nearest) : nearest) + "?");
            }
        }
        if (!problems.isEmpty()) {
            throw new ConfigurationException(String.join("\n", problems.values()), problems.keySet());
        }
    }

    boolean knows(String name) {
        String key = name.substring(PREFIX.length());
        // A map of plain values takes the whole rest as its key, and an element of a list has an index.
        return patterns.stream()
                .map(pattern ->
                        pattern.replace(".", "\\.").replaceFirst("\\*$", ".+").replace("*", "(?:\"[^\"]+\"|[^.]+)"))
                .anyMatch(pattern -> key.matches(pattern + "(?:\\[\\d+])?"));
    }

    private String nearest(String key) {
        List<String> written =
                SEGMENT.matcher(key).results().map(MatchResult::group).toList();
        return patterns.stream()
                .flatMap(pattern -> IntStream.rangeClosed(1, Math.max(1, written.size()))
                        .mapToObj(width -> fill(pattern, written, width)))
                .min(comparingInt(candidate -> distance(plain(key), plain(candidate.replace("<name>.", "")))))
                .orElseThrow();
    }

    /** Puts the names that the user chose for a pattern's wildcards. The first takes {@code width} segments. */
    private static String fill(String pattern, List<String> written, int width) {
        List<String> filled = new ArrayList<>();
        int last = pattern.endsWith("*") ? written.size() : written.size() - 1;
        int position = 0;
        int taken = width;
        for (String segment : pattern.split("\\.", -1)) {
            if (segment.equals("*")) {
                filled.add(
                        position + taken <= last
                                ? String.join("-", written.subList(position, position + taken))
                                : "<name>");
                position += taken;
                taken = 1;
            } else {
                filled.add(segment);
                position++;
            }
        }
        return String.join(".", filled);
    }

    private static String plain(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[-_]", ".");
    }

    /** Levenshtein's distance. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 1; i <= one.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= other.length(); j++) {
                int replaced = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[other.length()];
    }
}
