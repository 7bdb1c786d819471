package dev.aftermath.quarkus.target;

import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.ShutdownContext;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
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

    public void begin(boolean sandboxes) {
        Targets.renew();
        if (sandboxes) {
            // Before the application can build a client, as in a static field.
            SandboxProxySelector.install();
        }
        config.targets().forEach((name, declared) -> DeclaredTargets.add(Targets.current(), name, declared));
    }

    /** Reads each declared address once, so that its target is known before any client has asked for it. */
    public void start(ShutdownContext shutdown, List<String> keys, LaunchMode mode) {
        shutdown.addLastShutdownTask(Targets.current()::close);
        shutdown.addLastShutdownTask(SandboxProxySelector::uninstall);
        Config settings = ConfigProvider.getConfig();
        new ConfigKeys(keys).check(settings);
        String http = mode == LaunchMode.TEST ? "quarkus.http.test-" : "quarkus.http.";
        // Read each time, as a random port is known only once the server runs.
        Targets.current()
                .applicationPorts(port -> Stream.of("port", "ssl-port")
                        .anyMatch(key -> String.valueOf(port)
                                .equals(settings.getConfigValue(http + key).getValue())));
        shutdown.addLastShutdownTask(QuietResets.install(Targets.current()));
        config.targets().values().forEach(declared -> settings.getConfigValue(declared.property()));
    }
}
