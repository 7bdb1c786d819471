package dev.aftermath.deployment;

import dev.aftermath.quarkus.target.AftermathConfig;
import io.quarkus.runtime.LaunchMode;
import java.util.function.BooleanSupplier;

/** True in test and dev mode, and in a packaged application only where it asks for that. */
public final class Enabled implements BooleanSupplier {

    private final AftermathConfig config;
    private final LaunchMode mode;

    Enabled(AftermathConfig config, LaunchMode mode) {
        this.config = config;
        this.mode = mode;
    }

    @Override
    public boolean getAsBoolean() {
        return config.enabled().orElse(mode.isDevOrTest());
    }
}
