package dev.aftermath.leads.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.WorkClaim;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers carry their request's id, since a delivery overtakes a step that waits for a service. */
final class Protocol {

    enum Operation {
        DELIVER,
        STEP,
        NEXT_DUE,
        CLAIMS
    }

    record Delivery(Fact fact, String id) {}

    record Request(
            long id,
            Operation operation,
            long tick,
            @Nullable Delivery delivery) {}

    record Answer(
            long id,
            List<WorkClaim> claims,
            @Nullable Long nextDue,
            @Nullable String error) {}

    /** Sets our lines apart from whatever the JVM itself prints. */
    private static final String MARK = "aftermath ";

    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private Protocol() {}

    static synchronized void write(OutputStream out, Record message) {
        try {
            out.write((MARK + JSON.writeValueAsString(message) + "\n").getBytes(UTF_8));
            out.flush();
        } catch (IOException failure) {
            throw new IllegalStateException("The other process is gone: " + failure.getMessage(), failure);
        }
    }

    /** Hands over each message, and returns at the end of the stream. */
    static <T> void read(InputStream in, Class<T> type, Consumer<T> each) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(MARK)) {
                each.accept(JSON.readValue(line.substring(MARK.length()), type));
            }
        }
    }
}
