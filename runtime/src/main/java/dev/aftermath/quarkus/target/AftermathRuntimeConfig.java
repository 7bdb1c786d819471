package dev.aftermath.quarkus.target;

import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

@ConfigMapping(prefix = "quarkus.aftermath")
@ConfigRoot(phase = ConfigPhase.RUN_TIME)
public interface AftermathRuntimeConfig {

    /** With {@code false}, an application that has Aftermath built in rewrites no address and starts no proxy. */
    @WithDefault("true")
    boolean active();

    /** How long a fault that an agent applied through Dev MCP lasts, unless it is renewed. */
    @WithDefault("60s")
    Duration agentLease();

    /** The names of the targets on other hosts that an exploration may write to. */
    Optional<List<String>> realWrites();

    /**
     * Where a vendor's idempotency key is, by a REST Client's config key or the name of a declared HTTP target:
     * {@code header:X-Request-Id} or {@code field:clientToken}. Add {@code per:path} or {@code per:HEADER} where a key
     * holds only for one endpoint, or for one value of a header.
     */
    Map<String, String> idempotencyKeys();

    /** Sandboxes, by the config key of the REST Client that each stands in for, or the name of a declared HTTP target. */
    Map<String, SandboxConfig> sandboxes();
}
