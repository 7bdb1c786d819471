package dev.aftermath.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.CallRecord;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a {@code POST} is for, to the clients that also ask by that method. A target's name begins with its kind. */
public final class Errands {
    public static final String GRAPHQL = "graphql-client";
    public static final String MCP = "mcp";
    public static final String CHROMA = "chroma";
    public static final List<String> MODELS = List.of("openai", "ollama", "anthropic", "mistralai");

    private static final Pattern MUTATION = Pattern.compile("(^|})(?:\\s++|#.*+)*+mutation\\b");
    private static final Pattern MCP_UPKEEP = Pattern.compile("initialize|ping|notifications/.+|.+/list");

    // Every OAuth 2 request for an access token is a form with this field (RFC 6749, section 4).
    private static final Pattern TOKEN_REQUEST = Pattern.compile("(^|&)grant_type=");

    private Errands() {}

    /** Whether it only asks, and leaves nothing behind. */
    static boolean isQuery(CallRecord call) {
        String kind = kindOf(call);
        return switch (kind) {
            case GRAPHQL -> {
                JsonNode document = call.requestBody().json().path("query");
                yield document.isTextual()
                        && !MUTATION.matcher(document.asText()).find();
            }
            case MCP ->
                isUpkeep(call) || Set.of("resources/read", "prompts/get").contains(mcpMethod(call));
            case CHROMA ->
                call.head().bare().endsWith("/query") || call.head().bare().endsWith("/get");
            default -> MODELS.contains(kind) || asksForToken(call);
        };
    }

    /** Whether the client sends it of its own accord, or once for all runs. */
    public static boolean isUpkeep(CallRecord call) {
        return call.head().upkeep()
                || asksForToken(call)
                || (kindOf(call).equals(MCP)
                        && MCP_UPKEEP.matcher(mcpMethod(call)).matches());
    }

    private static boolean asksForToken(CallRecord call) {
        return InferredEffects.isHttpWrite(call)
                && TOKEN_REQUEST.matcher(call.body()).find();
    }

    private static String kindOf(CallRecord call) {
        return call.target().substring(0, Math.max(0, call.target().indexOf(':')));
    }

    private static String mcpMethod(CallRecord call) {
        return call.requestBody().json().path("method").asText();
    }
}
