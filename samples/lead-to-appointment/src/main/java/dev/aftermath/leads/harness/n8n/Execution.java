package dev.aftermath.leads.harness.n8n;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.aftermath.appointments.WorkClaim;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What n8n's own record says of one execution. Its exit code says too little: a process can end with 0 and have run nothing.
 *
 * @param nodes those that ran
 * @param claim the {@code state} in the last node's output
 * @param error why the workflow didn't finish, or null where it did
 */
@JsonNaming(SnakeCaseStrategy.class)
public record Execution(
        String status,
        List<String> nodes,
        WorkClaim.State claim,
        @Nullable String error) {

    /** Log lines come before and after the record, which is indented JSON. */
    private static final Pattern RECORD = Pattern.compile("(?ms)^\\{\\s+\"data\":.*?^}");

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Reads the output of {@code n8n execute --rawOutput}. */
    static Execution of(String output) {
        Matcher found = RECORD.matcher(output);
        try {
            return found.find()
                    ? of(JSON.readTree(found.group()))
                    : failed("unknown", List.of(), "n8n printed no execution record");
        } catch (JsonProcessingException broken) {
            return failed("unknown", List.of(), "n8n's execution record is not JSON");
        }
    }

    private static Execution of(JsonNode execution) {
        String status = execution.path("status").asText();
        JsonNode result = execution.at("/data/resultData");
        List<String> nodes = result.path("runData").properties().stream()
                .map(Map.Entry::getKey)
                .toList();
        String last = result.path("lastNodeExecuted").asText();
        if (!status.equals("success") || result.hasNonNull("error")) {
            return failed(
                    status,
                    nodes,
                    "n8n stopped at the node '" + last + "': "
                            + result.at("/error/message").asText(status));
        }
        JsonNode runs = result.path("runData").path(last);
        return switch (runs.path(runs.size() - 1)
                .at("/data/main/0/0/json/state")
                .asText()) {
            case "complete" -> new Execution(status, nodes, WorkClaim.State.COMPLETE, null);
            case "blocked" -> new Execution(status, nodes, WorkClaim.State.BLOCKED, null);
            default ->
                failed(status, nodes, "The last node to run, '" + last + "', gave no state of 'complete' or 'blocked'");
        };
    }

    /** Nothing will run it again, so the job is given up. */
    private static Execution failed(String status, List<String> nodes, String error) {
        return new Execution(status, nodes, WorkClaim.State.EXHAUSTED, error);
    }
}
