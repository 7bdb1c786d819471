package dev.aftermath.quarkus.client.langchain4j;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import java.util.regex.Pattern;

/** What a {@code POST} is for, to the clients that also ask by that method. */
final class AiRoles {

    private static final Pattern MCP_HOUSEKEEPING = Pattern.compile("initialize|ping|notifications/.+|.+/list");

    private AiRoles() {}

    static CallSemantics.Role ofModel(CallRecord call) {
        return CallSemantics.Role.READ;
    }

    static CallSemantics.Role ofMcp(CallRecord call) {
        String method = call.requestBody().json().path("method").asText();
        if (MCP_HOUSEKEEPING.matcher(method).matches()) {
            return CallSemantics.Role.HOUSEKEEPING;
        }
        return method.equals("resources/read") || method.equals("prompts/get")
                ? CallSemantics.Role.READ
                : CallSemantics.Role.WRITE;
    }

    static CallSemantics.Role ofChroma(CallRecord call) {
        String path = call.head().bare();
        return path.endsWith("/query") || path.endsWith("/get") ? CallSemantics.Role.READ : CallSemantics.Role.WRITE;
    }
}
