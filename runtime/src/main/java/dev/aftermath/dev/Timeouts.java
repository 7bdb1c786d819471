package dev.aftermath.dev;

import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;

/** Where clients other than REST Clients are told how long to wait for a reply. Reactive SQL and GraphQL clients have no such setting. */
final class Timeouts {

    /** From the property that holds a client's address to the one that holds its timeout. */
    private static final Map<String, String> PROPERTIES = Map.of(
            "(quarkus\\.grpc\\.clients\\..+)\\.host and .*", "$1.deadline",
            "(quarkus\\.datasource.*\\.jdbc)\\.url", "$1.additional-jdbc-properties.socketTimeout",
            "(quarkus\\.redis.*)\\.hosts.*", "$1.timeout",
            "(quarkus\\.mongodb.*)\\.(connection-string|hosts.*)", "$1.read-timeout",
            "quarkus\\.mailer\\..*", "quarkus.mailer.timeout",
            "(.*)\\.bootstrap\\.servers", "$1.request.timeout.ms",
            "(quarkus\\.langchain4j\\.mcp.*)\\.url", "$1.tool-execution-timeout",
            "(quarkus\\.langchain4j\\.(?!mcp).*)\\.(base-)?url", "$1.timeout");

    private static final Pattern IN_URL = Pattern.compile("(?i)[?&;](socketTimeout(MS)?|timeoutMS)=0*[1-9]");
    private static final Pattern NOT_ZERO = Pattern.compile("[1-9]");

    private Timeouts() {}

    /** Whether the user gave a timeout to the client whose address is in this property. */
    static boolean isSet(String address, Config config) {
        return holds(config.getConfigValue(address), IN_URL)
                || PROPERTIES.entrySet().stream()
                        .filter(rule -> address.matches(rule.getKey()))
                        .anyMatch(rule -> holds(
                                config.getConfigValue(address.replaceFirst(rule.getKey(), rule.getValue())), NOT_ZERO));
    }

    /** Quarkus keeps the libraries' defaults in sources with negative ordinals. */
    private static boolean holds(ConfigValue value, Pattern wanted) {
        return value.getValue() != null
                && value.getSourceOrdinal() >= 0
                && wanted.matcher(value.getValue()).find();
    }
}
