package dev.aftermath.appointments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Headers;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replays in memory: the worker's clients call {@link #send} instead of a socket. */
@SuppressWarnings("DoNotCallSuggester")
public final class DirectEngine implements Replayer {
    /** Its body is a missing node where there is none. */
    public record Reply(int status, Headers headers, JsonNode body) {}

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
        throw new UnsupportedOperationException("The engine lands next.");
    }

    @Override
    public Run replay(Scenario scenario, Worker worker) {
        throw new UnsupportedOperationException("The engine lands next.");
    }
}
