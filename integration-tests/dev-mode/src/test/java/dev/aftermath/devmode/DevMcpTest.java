package dev.aftermath.devmode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.quarkus.test.QuarkusDevModeTest;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An agent's whole loop, with the official MCP client. It is one test, since each costs a start in dev mode. */
class DevMcpTest {

    private static final String PREFIX = "quarkus-aftermath_";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final DevApp APP = new DevApp();
    private static final Map<String, Object> LOSE_REPLY =
            Map.of("target", "rest-client:payments", "fault", "loses-reply first:1");

    @RegisterExtension
    static final QuarkusDevModeTest DEV_MODE = APP.devMode;

    private McpSyncClient agent;

    private String text(String tool, Map<String, Object> arguments) {
        return ((McpSchema.TextContent) agent.callTool(McpSchema.CallToolRequest.builder(PREFIX + tool)
                                .arguments(arguments)
                                .build())
                        .content()
                        .get(0))
                .text();
    }

    private JsonNode call(String tool, Map<String, Object> arguments) throws IOException {
        return new ObjectMapper().readTree(text(tool, arguments));
    }

    private String resource(String name) {
        McpSchema.Resource listed = agent.listResources().resources().stream()
                .filter(each -> each.name().equals(PREFIX + name))
                .findAny()
                .orElseThrow();
        return ((McpSchema.TextResourceContents)
                        agent.readResource(listed).contents().get(0))
                .text();
    }

    @Test
    void anAgentFindsADoubleCharge() throws Exception {
        try (McpSyncClient client = McpClient.sync(new NumericIds(HttpClientStreamableHttpTransport.builder(APP.url)
                        .endpoint("/q/dev-mcp")
                        .build()))
                .requestTimeout(PATIENCE)
                .build()) {
            agent = client;
            agent.initialize();
            toolsThatBreakThingsAreOffUntilTheUserEnablesThem();
            // The next steps run while this fault's time runs out.
            call("applyFault", Map.of("target", "datasource:<default>:pool", "fault", "exhausts-pool"));
            resourcesAreServedWhole();
            aFaultShowsInTrafficEffectsVerdictsAndReport();
            wrongArgumentsAreToldTheRightOnes();
            anAgentsFaultExpires();
            exploringFindsTheBug();
            aSlowRetryIsNoLostWorkAndExploringCanBeStopped();
            aLiveReloadEndsAnExplorationAndAnswersItsRequest();
            aLiveReloadKeepsTargetsAndLeaksNothing();
        }
    }

    private void resourcesAreServedWhole() throws IOException {
        assertThat(resource("guide")).isEqualTo(Files.readString(Path.of("../../docs/writing-tests.md")));
        assertThat(resource("playbook")).isEqualTo(Files.readString(Path.of("../../docs/playbook.md")));
        JsonNode inventory = new ObjectMapper().readTree(resource("inventory"));
        assertThat(inventory.at("/faultTolerance/0/method").asText())
                .isEqualTo("dev.aftermath.devmode.Shop$Payments#charge(String, String, String, String)");
        assertThat(inventory.at("/faultTolerance/0/annotations/0").asText())
                .startsWith("@Retry(")
                .contains("maxRetries=1,");
        assertThat(inventory.get("targets").toString()).contains("\"types\":[\"dev.aftermath.devmode.Shop$Stock\"]");
        assertThat(inventory.get("clientsWithoutTimeout"))
                .extracting(JsonNode::asText)
                .hasSize(2)
                .contains("rest-client:payments")
                .anyMatch(name -> name.endsWith("ledger"));
    }

    private void toolsThatBreakThingsAreOffUntilTheUserEnablesThem() {
        assertThat(agent.listTools().tools().stream()
                        .map(McpSchema.Tool::name)
                        .filter(name -> name.startsWith(PREFIX))
                        .map(name -> name.substring(PREFIX.length())))
                .containsExactlyInAnyOrder(
                        "listTargets",
                        "readTraffic",
                        "readEffects",
                        "readVerdicts",
                        "readExperiments",
                        "getReport",
                        "stopExploration",
                        "endFault",
                        "endAllFaults");
        for (String tool : List.of("applyFault", "applyByHand", "explore", "replay")) {
            assertThatThrownBy(() -> text(tool, LOSE_REPLY)).hasMessageContaining("not enabled");
        }
        List.of("applyFault", "renewFault", "explore", "replay")
                .forEach(tool -> APP.asUser("tools_enableTool", "{\"name\":\"" + PREFIX + tool + "\"}"));
    }

    private void aFaultShowsInTrafficEffectsVerdictsAndReport() throws Exception {
        assertThat(call("listTargets", Map.of()).findValuesAsText("name"))
                .contains("rest-client:payments", "datasource:<default>:pool");
        int id = call("applyFault", LOSE_REPLY).get("id").asInt();
        assertThat(call("renewFault", Map.of("id", id)).get("secondsLeft").asInt())
                .isPositive();
        assertThat(APP.send("POST", "/orders/%3Cb%3E%7C7").body()).isEqualTo("ordered");
        assertThat(call("endFault", Map.of("id", id)).get("outcome").asText()).isEqualTo("struck");
        assertThat(call("readTraffic", Map.of("target", "all")).findValuesAsText("result"))
                .containsExactly("201", "no reply");
        assertThat(call("readEffects", Map.of()).findValuesAsText("duplicate")).containsExactly("true", "true");
        assertThat(text("getReport", Map.of())).contains("duplicate\\\\_effect").doesNotContain("<b>");
        for (String tool : List.of("listTargets", "readEffects", "getReport")) {
            assertThat(text(tool, Map.of())).doesNotContain("s3cret");
        }
        assertThat(text("readTraffic", Map.of("target", "rest-client:payments")))
                .contains("Authorization: ***")
                .doesNotContain("s3cret");
    }

    private void wrongArgumentsAreToldTheRightOnes() {
        assertThatThrownBy(() -> text("applyFault", Map.of("target", "pay", "fault", "hangs")))
                .hasMessageContaining("rest-client:payments, rest-client:stock");
        assertThatThrownBy(() -> text("applyFault", Map.of("target", "all", "fault", "hang")))
                .hasMessageContaining("Start with one of: bandwidth,");
        assertThatThrownBy(() -> text("applyFault", Map.of("name", "all")))
                .hasMessageContaining("applyFault takes: target and fault");

        assertThatThrownBy(() -> text("replay", Map.of("scenario", "id: x")))
                .hasMessageContaining("This application has none");
        for (String elsewhere : List.of("http://127.0.0.1:1/", "//127.0.0.1:1/", "/ HTTP/1.1\r\nHost: x")) {
            assertThatThrownBy(() -> text("explore", Map.of("method", "POST", "path", elsewhere, "body", "")))
                    .hasMessageContaining("is not a path of this application");
        }
    }

    private void anAgentsFaultExpires() throws IOException {
        await().atMost(PATIENCE)
                .until(() ->
                        call("readVerdicts", Map.of()).at("/0/outcome").asText().equals("failed"));
        assertThat(call("readVerdicts", Map.of()).findValuesAsText("open")).containsOnly("false");
    }

    private JsonNode explore(String headers) throws IOException {
        int index = call(
                                "explore",
                                Map.of(
                                        "method",
                                        "post",
                                        "path",
                                        "/signed-orders",
                                        "headers",
                                        headers,
                                        "settleSeconds",
                                        0))
                        .get("id")
                        .asInt()
                - 1;
        await().atMost(PATIENCE)
                .until(() -> !call("readExperiments", Map.of())
                        .at("/" + index + "/state")
                        .asText()
                        .equals("running"));
        return call("readExperiments", Map.of()).get(index);
    }

    private void exploringFindsTheBug() throws IOException {
        assertThatThrownBy(() -> explore("Content-Length: 1")).hasMessageContaining("Give one header on each line");
        JsonNode refused = explore("");
        assertThat(refused.get("state").asText()).isEqualTo("incomplete");
        assertThat(refused.get("summary").asText()).startsWith("With no fault, POST /signed-orders answered 400.");
        JsonNode exploration = explore("Order-Id: {id}\r\n");
        assertThat(exploration.findValuesAsText("kind"))
                .as(exploration.toString())
                .contains("duplicate_effect");
        assertThat(exploration.get("runs").asInt()).isGreaterThan(5);
    }

    private void exploreUntil(int runs, Map<String, Object> arguments) throws IOException {
        int index = call("explore", arguments).get("id").asInt() - 1;
        await().atMost(PATIENCE)
                .until(() -> call("readExperiments", Map.of())
                                .at("/" + index + "/runs")
                                .asInt()
                        >= runs);
    }

    private void aSlowRetryIsNoLostWorkAndExploringCanBeStopped() throws IOException {
        // The fault-free run, a trial, and its confirmation or the next trial are over when the fourth run begins.
        exploreUntil(4, Map.of("method", "POST", "path", "/unhurried-orders/{id}"));

        JsonNode stopped = call("stopExploration", Map.of());

        assertThat(stopped.get("summary").asText())
                .startsWith("Exploring found nothing in ")
                .contains("It was stopped before every plan was tried.");
        assertThat(stopped.get("state").asText()).isEqualTo("incomplete");
        assertThat(Path.of(stopped.get("report").asText())).exists();
        assertThatThrownBy(() -> text("stopExploration", Map.of())).hasMessageContaining("No exploration is running.");
    }

    private void aLiveReloadEndsAnExplorationAndAnswersItsRequest() throws Exception {
        exploreUntil(2, Map.of("method", "POST", "path", "/orders/{id}", "depth", 9, "settleSeconds", 0));

        DEV_MODE.modifySourceFile(Shop.class, source -> source.replace("\"ordered\"", "\"changed\""));

        assertThat(APP.send("POST", "/orders/8").body()).isEqualTo("changed");
        assertThat(call("readExperiments", Map.of())).isEmpty();
        assertThat(call("readTraffic", Map.of("target", "all")).get("total").asInt())
                .isOne();
    }

    private void aLiveReloadKeepsTargetsAndLeaksNothing() throws Exception {
        int oldPort = Integer.parseInt(APP.send("GET", "/stock-proxy").body());
        call("applyFault", Map.of("target", "rest-client:stock", "fault", "hangs"));
        List<Thread> ours = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("aftermath"))
                .toList();
        assertThat(ours).isNotEmpty();

        DEV_MODE.modifySourceFile(Shop.class, source -> source.replace("\"changed\"", "\"reloaded\""));

        assertThat(APP.send("POST", "/orders/8").body()).isEqualTo("reloaded");
        assertThat(call("readTraffic", Map.of("target", "all")).get("total").asInt())
                .isOne();
        assertThatThrownBy(() -> new Socket("127.0.0.1", oldPort).close()).isInstanceOf(ConnectException.class);
        await().atMost(PATIENCE).until(() -> ours.stream().noneMatch(Thread::isAlive));
    }
}
