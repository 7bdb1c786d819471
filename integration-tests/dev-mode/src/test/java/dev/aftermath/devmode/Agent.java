package dev.aftermath.devmode;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The official MCP client, for Aftermath's tools and resources by their short names. */
final class Agent implements AutoCloseable {

    private static final String PREFIX = "quarkus-aftermath_";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final DevApp app;
    private final McpSyncClient client;

    Agent(DevApp app) {
        this.app = app;
        client = McpClient.sync(new NumericIds(HttpClientStreamableHttpTransport.builder(app.url)
                        .endpoint("/q/dev-mcp")
                        .build()))
                .requestTimeout(DevApp.PATIENCE)
                .build();
        client.initialize();
    }

    List<String> tools() {
        return client.listTools().tools().stream()
                .map(McpSchema.Tool::name)
                .filter(name -> name.startsWith(PREFIX))
                .map(name -> name.substring(PREFIX.length()))
                .toList();
    }

    /** Has the user enable the tools that break things. */
    void empower() {
        List.of("applyFault", "renewFault", "explore", "replay")
                .forEach(tool -> app.asUser("tools_enableTool", "{\"name\":\"" + PREFIX + tool + "\"}"));
    }

    String text(String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = client.callTool(McpSchema.CallToolRequest.builder(PREFIX + tool)
                .arguments(arguments)
                .build());
        return ((McpSchema.TextContent) result.content().get(0)).text();
    }

    JsonNode call(String tool, Map<String, Object> arguments) throws IOException {
        return JSON.readTree(text(tool, arguments));
    }

    JsonNode call(String tool) throws IOException {
        return call(tool, Map.of());
    }

    /** Starts an exploration, and gives it as it is once it has come this far. */
    JsonNode explore(Map<String, Object> arguments, Predicate<JsonNode> until) throws IOException {
        int index = call("explore", arguments).get("id").asInt() - 1;
        return await().atMost(DevApp.PATIENCE)
                .until(() -> call("readExperiments").get(index), until);
    }

    JsonNode explore(Map<String, Object> arguments) throws IOException {
        return explore(
                arguments, exploration -> !exploration.get("state").asText().equals("running"));
    }

    String resource(String name) {
        McpSchema.Resource listed = client.listResources().resources().stream()
                .filter(each -> each.name().equals(PREFIX + name))
                .findAny()
                .orElseThrow();
        return ((McpSchema.TextResourceContents)
                        client.readResource(listed).contents().get(0))
                .text();
    }

    @Override
    public void close() {
        client.close();
    }
}
