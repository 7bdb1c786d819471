package dev.aftermath.quarkus.target;

import io.quarkus.runtime.ShutdownContext;
import org.eclipse.microprofile.config.ConfigProvider;

@io.quarkus.runtime.annotations.Recorder
public class AftermathRecorder {

    private final AftermathConfig config;

    public AftermathRecorder(AftermathConfig config) {
        this.config = config;
    }

    /** Loads one of the application's classes. */
    public static Class<?> load(String name) {
        try {
            return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The client " + name + " can't be loaded.", e);
        }
    }

    public void begin() {
        Targets.renew();
        config.targets().forEach((name, declared) -> DeclaredTargets.add(Targets.current(), name, declared));
    }

    /** Reads each declared address once, so that its target is known before any client has asked for it. */
    public void start(ShutdownContext shutdown) {
        shutdown.addLastShutdownTask(Targets.current()::close);
        shutdown.addLastShutdownTask(QuietResets.install(Targets.current()));
        config.targets().values().forEach(declared -> ConfigProvider.getConfig().getConfigValue(declared.property()));
    }
}
