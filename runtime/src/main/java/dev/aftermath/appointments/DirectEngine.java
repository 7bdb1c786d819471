package dev.aftermath.appointments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Headers;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Replays in memory: the worker's clients call {@link #send} instead of a socket, and meet the same faults and sandboxes. */
public final class DirectEngine implements Replayer {
    /** Its body is a missing node where there is none. */
    public record Reply(int status, Headers headers, JsonNode body) {}

    /** Not for users. The engine is built on this package's types, so it is loaded as a service and not imported. */
    public interface Provider extends Replayer {
        Reply send(
                Service service,
                String method,
                @Nullable String leadId,
                Map<String, String> headers,
                @Nullable Object body);
    }

    private final Provider engine = ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
            .findFirst()
            .orElseThrow();

    @Override
    public Run replay(Scenario scenario, Worker worker) {
        return engine.replay(scenario, worker);
    }

    /**
     * Calls {@code /items/{leadId}}, or {@code /items} for a null lead, in the replay that is running.
     *
     * @param body what Jackson is to write as the request's body
     * @throws UncheckedIOException where the reply is lost
     */
    public Reply send(
            Service service,
            String method,
            @Nullable String leadId,
            Map<String, String> headers,
            @Nullable Object body) {
        return engine.send(service, method, leadId, headers, body);
    }
}
