package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.AftermathRecorder;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.ShutdownContext;
import org.eclipse.microprofile.config.ConfigProvider;

@io.quarkus.runtime.annotations.Recorder
public class RestClientRecorder {

    /** Sends the calls of every Quarkus REST client through a proxy from now on, unless Aftermath is inactive. */
    public void route(ShutdownContext shutdown) {
        if (ConfigProvider.getConfig().getValue("quarkus.aftermath.active", Boolean.class)) {
            TargetFinder finder = new TargetFinder(Targets.current());
            Targets.current().add(finder);
            RestClientHooks.use(finder);
            shutdown.addLastShutdownTask(() -> RestClientHooks.use(null));
        }
    }

    /**
     * Declares one client.
     *
     * @param configKey empty where it has none, as is {@code baseUri}
     * @param watched whether it is a Quarkus REST Client, whose requests and TLS settings can be seen, and not a RESTEasy Classic one
     */
    public void declare(String name, String type, String configKey, String baseUri, boolean watched) {
        Class<?> client = AftermathRecorder.load(type);
        new RestClientTarget(name, client, configKey, baseUri, watched, Targets.current()).register(Targets.current());
    }
}
