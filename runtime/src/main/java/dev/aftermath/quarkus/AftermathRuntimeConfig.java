package dev.aftermath.quarkus;

import io.quarkus.runtime.annotations.ConfigPhase;
import io.quarkus.runtime.annotations.ConfigRoot;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "quarkus.aftermath")
@ConfigRoot(phase = ConfigPhase.RUN_TIME)
public interface AftermathRuntimeConfig {

    /** With {@code false}, an application that has Aftermath built in rewrites no address and starts no proxy. */
    @WithDefault("true")
    boolean active();
}
