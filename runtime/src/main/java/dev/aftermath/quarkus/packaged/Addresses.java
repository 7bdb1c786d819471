package dev.aftermath.quarkus.packaged;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.quarkus.target.AsWritten;
import dev.aftermath.quarkus.target.Targets;
import io.smallrye.config.Expressions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/** Reads the addresses that the application's clients would read. That finds the targets, and points each proxy at its server. */
final class Addresses {
    private static final Pattern MAILER = Pattern.compile("(quarkus\\.mailer(?:\\..+)?)\\.(?:host|port)");
    private static final Pattern CHANNEL =
            Pattern.compile("(mp\\.messaging\\.(?:incoming|outgoing)\\.(?:\"[^\"]+\"|[^.]+))\\..+");
    private static final String KAFKA = "smallrye-kafka";

    private Addresses() {}

    /** The properties that lead the application to the proxies. */
    static Map<String, String> rewritten(Targets targets) {
        Config config = targets.config();
        List<String> names =
                candidates(targets).stream().filter(targets::rewrites).toList();
        Set<String> changed = names.stream()
                .filter(name -> !value(config, name).equals(AsWritten.read(() -> value(config, name))))
                .collect(toSet());
        Map<String, String> properties = new HashMap<>();
        for (String name : names) {
            // One that stays as it is must not change along with a property that it names.
            String written = Expressions.withoutExpansion(() -> value(config, name));
            if (changed.contains(name) || changed.stream().anyMatch(other -> written.contains("${" + other))) {
                properties.put(name, value(config, name).replace("${", "\\${"));
            }
        }
        return properties;
    }

    private static String value(Config config, String name) {
        return requireNonNullElse(config.getConfigValue(name).getValue(), "");
    }

    /** The properties that are set, and those that a client reads although they aren't. */
    private static Set<String> candidates(Targets targets) {
        Config config = targets.config();
        Set<String> names = new TreeSet<>(targets.rewrittenProperties());
        for (String name : config.getPropertyNames()) {
            names.add(name);
            Matcher mailer = MAILER.matcher(name);
            if (mailer.matches()) {
                names.add(mailer.group(1) + ".host");
                names.add(mailer.group(1) + ".port");
            }
            Matcher channel = CHANNEL.matcher(name);
            if (channel.matches()
                    && config.getOptionalValue(channel.group(1) + ".connector", String.class)
                            .orElse(KAFKA)
                            .equals(KAFKA)) {
                names.add(channel.group(1) + ".bootstrap.servers");
            }
        }
        return names;
    }
}
