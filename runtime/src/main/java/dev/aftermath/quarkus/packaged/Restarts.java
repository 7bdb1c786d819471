package dev.aftermath.quarkus.packaged;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/** The properties that set a later life of the application apart from its first. */
final class Restarts {
    /** Switches every {@code @CircuitBreaker} off. */
    static final Map<String, String> WITHOUT_BREAKERS =
            Map.of("quarkus.fault-tolerance.global.circuit-breaker.enabled", "false");

    private static final Pattern SCHEMA =
            Pattern.compile("quarkus\\.hibernate-orm\\.(.+\\.)?(schema-management\\.strategy|database\\.generation)");
    private static final Pattern CLEAN =
            Pattern.compile("quarkus\\.(flyway|liquibase(-mongodb)?)\\.(.+\\.)?clean-at-start");
    private static final Pattern JDBC_URL = Pattern.compile("quarkus\\.datasource\\.(.+\\.)?jdbc\\.url");
    private static final Pattern IN_ITS_MEMORY = Pattern.compile("(?i)jdbc:\\w+::?mem(ory)?:|mode=memory");

    private Restarts() {}

    /** Keeps Hibernate, Flyway and Liquibase from wiping the databases, unless one of those dies with the process. */
    static Map<String, String> keepingData(Config config) {
        Map<String, String> properties = new HashMap<>();
        for (String name : config.getPropertyNames()) {
            if (SCHEMA.matcher(name).matches()) {
                properties.put(name, "none");
            } else if (CLEAN.matcher(name).matches()) {
                properties.put(name, "false");
            } else if (JDBC_URL.matcher(name).matches()
                    && IN_ITS_MEMORY
                            .matcher(String.valueOf(config.getConfigValue(name).getValue()))
                            .find()) {
                return Map.of();
            }
        }
        return properties;
    }
}
