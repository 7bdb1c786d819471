package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.AftermathRecorder;
import dev.aftermath.quarkus.target.Targets;

@io.quarkus.runtime.annotations.Recorder
public class RestClientRecorder {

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
