package dev.aftermath.quarkus.target;

import io.quarkus.runtime.annotations.ConfigGroup;
import io.smallrye.config.WithParentName;
import java.util.Map;
import java.util.Optional;

/** One sandbox. */
@ConfigGroup
public interface SandboxConfig {
    /** With {@code true}, the sandbox is made from the REST Client's interface. With {@code false} there is none. */
    Optional<Boolean> enabled();

    /** The OpenAPI 3.0 or 3.1 file that the sandbox is made from, in JSON or YAML, on the class path or on disk. */
    Optional<String> openapi();

    /** Resources that it has as well, or settings for those that are generated, by name. */
    @WithParentName
    Map<String, ResourceConfig> resources();
}
