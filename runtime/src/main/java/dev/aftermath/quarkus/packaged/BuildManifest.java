package dev.aftermath.quarkus.packaged;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Sandbox;
import dev.aftermath.quarkus.DataLibrary;
import dev.aftermath.quarkus.target.AftermathRecorder;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the build knows of the application. The build has a class loader of its own, so both the request for this and the
 * answer pass through a system property.
 *
 * @param grpcClients the types that are injected under each name
 */
public record BuildManifest(
        List<RestClient> restClients,
        Map<String, Set<String>> grpcClients,
        List<DataLibrary> libraries,
        List<SandboxBean> sandboxes,
        List<String> versionFields,
        boolean hasBreakers) {
    private static final String PROPERTY = "dev.aftermath.manifest";

    /** The config key and the base URI are empty where it has none. */
    public record RestClient(String name, String type, String configKey, String baseUri) {}

    /** {@code type} is the class of the bean, or of its producer. */
    public record SandboxBean(String type, boolean needsContainer) {
        Sandbox create() {
            if (needsContainer) {
                throw new IllegalStateException("The sandbox of " + type
                        + " needs a container, and the JVM of a @QuarkusIntegrationTest has none."
                        + " Make it a class with no injection and no @PostConstruct.");
            }
            try {
                Constructor<?> constructor = AftermathRecorder.load(type).getDeclaredConstructor();
                constructor.setAccessible(true);
                return (Sandbox) constructor.newInstance();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("The sandbox " + type + " can't be made.", e);
            }
        }
    }

    /** Has the next build publish one. */
    public static void request() {
        System.setProperty(PROPERTY, "");
    }

    public static void cancelRequest() {
        System.clearProperty(PROPERTY);
    }

    public static boolean isRequested() {
        return System.getProperty(PROPERTY) != null;
    }

    public void publish() {
        try {
            System.setProperty(PROPERTY, new ObjectMapper().writeValueAsString(this));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static BuildManifest published() {
        String json = System.getProperty(PROPERTY, "");
        if (json.isEmpty()) {
            throw new IllegalStateException(
                    "This test takes Faults, Effects or Explorer, and Aftermath is switched off for tests. Leave quarkus.aftermath.enabled unset, or set it to false only under %prod.");
        }
        try {
            return new ObjectMapper().readValue(json, BuildManifest.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
