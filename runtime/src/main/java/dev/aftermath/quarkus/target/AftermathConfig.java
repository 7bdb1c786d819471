package dev.aftermath.quarkus.target;

import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "quarkus.aftermath")
@ConfigRoot(phase = ConfigPhase.BUILD_AND_RUN_TIME_FIXED)
public interface AftermathConfig {

    /** Whether Aftermath is built into the application. By default it is in test and dev mode, and not in a packaged application. */
    Optional<Boolean> enabled();

    /** Dependencies that Aftermath can't find by itself, by the name that follows {@code custom:}. */
    Map<String, DeclaredTarget> targets();

    interface DeclaredTarget {

        /** The config property that holds the address: a URL, or {@code host:port}, or a host. */
        String property();

        /** The config property that holds the port, where {@code property} holds the host alone. */
        Optional<String> portProperty();

        /** What the dependency speaks, such as {@code http} or {@code tcp}. */
        String protocol();
    }
}
