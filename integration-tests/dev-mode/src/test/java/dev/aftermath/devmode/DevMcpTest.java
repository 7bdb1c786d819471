package dev.aftermath.devmode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.QuarkusDevModeTest;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An agent's whole loop, with the official MCP client. It is one test, since each costs a start in dev mode. */
class DevMcpTest {

    private static final DevApp APP = new DevApp();
    private static final Map<String, Object> LOSE_REPLY =
            Map.of("target", "rest-client:payments", "fault", "loses-reply first:1");

    @RegisterExtension
    static final QuarkusDevModeTest DEV_MODE = APP.devMode;

    private Agent agent;

    @Test
    void anAgentFindsADoubleCharge() throws Exception {
        try (Agent connected = new Agent(APP)) {
            agent = connected;
            toolsThatBreakThingsAreOffUntilTheUserEnablesThem();
            // The next steps run while this fault's time runs out.
            agent.call("applyFault", Map.of("target", "datasource:<default>:pool", "fault", "exhausts-pool"));
            assertThat(agent.call("listTargets"))
                    .filteredOn(target -> target.get("state").asText().equals("faulted"))
                    .extracting(target -> target.get("name").asText())
                    .containsExactly("datasource:<default>:pool");
            resourcesAreServedWhole();
            aFaultShowsInTrafficEffectsVerdictsAndReport();
            wrongArgumentsAreToldTheRightOnes();
            anAgentsFaultExpires();
            healingLeavesAWorkingPool();
            whatCouldNotBeReadIsNotShownAsClean();
            exploringFindsTheBug();
            whatIsAllowedIsNoFinding();
            exploringWritesNothingToAnotherHost();
            aSlowRetryIsNoLostWorkAndExploringCanBeStopped();
            aLiveReloadEndsAnExplorationAndAnswersItsRequest();
            aLiveReloadKeepsTargetsAndLeaksNothing();
        }
    }

    private void resourcesAreServedWhole() throws IOException {
        assertThat(agent.resource("guide")).isEqualTo(Files.readString(Path.of("../../docs/writing-tests.md")));
        assertThat(agent.resource("playbook")).isEqualTo(Files.readString(Path.of("../../docs/playbook.md")));
        JsonNode inventory = new ObjectMapper().readTree(agent.resource("inventory"));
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
        assertThat(agent.tools())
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
            assertThatThrownBy(() -> agent.text(tool, LOSE_REPLY)).hasMessageContaining("not enabled");
        }
        agent.empower();
    }

    private void aFaultShowsInTrafficEffectsVerdictsAndReport() throws Exception {
        assertThat(agent.call("listTargets").findValuesAsText("name"))
                .contains("rest-client:payments", "datasource:<default>:pool");
        int id = agent.call("applyFault", LOSE_REPLY).get("id").asInt();
        assertThat(agent.call("renewFault", Map.of("id", id)).get("secondsLeft").asInt())
                .isPositive();
        assertThat(agent.call("readEffects").get("effects")).isEmpty();
        assertThat(APP.send("POST", "/orders/%3Cb%3E%7C7").body()).isEqualTo("ordered");
        assertThat(agent.call("endFault", Map.of("id", id)).get("outcome").asText())
                .isEqualTo("struck");
        assertThat(agent.call("readTraffic", Map.of("target", "all")).findValuesAsText("result"))
                .containsExactly("201", "no reply");
        assertThat(agent.call("readEffects").findValuesAsText("duplicate")).containsExactly("true", "true");
        assertThat(agent.text("getReport", Map.of()))
                .contains("duplicate\\\\_effect")
                .doesNotContain("<b>");
        agent.call(
                "applyFault",
                Map.of("target", "rest-client:payments", "fault", "resets on:\"GET /rates?api_key=s3cret\""));
        String narrowed = "ends-stream at:after-messages:1 writes on-open-connections";
        agent.call("applyFault", Map.of("target", "rest-client:stock", "fault", narrowed));
        assertThat(agent.text("endAllFaults", Map.of()))
                .contains("api_key=***", narrowed)
                .doesNotContain("s3cret");
        for (String tool : List.of("listTargets", "readEffects", "readVerdicts", "getReport")) {
            assertThat(agent.text(tool, Map.of())).doesNotContain("s3cret");
        }
        assertThat(agent.text("readTraffic", Map.of("target", "rest-client:payments")))
                .contains("Authorization: ***")
                .doesNotContain("s3cret");
    }

    private void wrongArgumentsAreToldTheRightOnes() {
        assertThatThrownBy(() -> agent.text("applyFault", Map.of("target", "pay", "fault", "hangs")))
                .hasMessageContaining("rest-client:payments, rest-client:stock");
        assertThatThrownBy(() -> agent.text("applyFault", Map.of("target", "all", "fault", "hang")))
                .hasMessageContaining("Start with one of: bandwidth,");
        assertThatThrownBy(() -> agent.text("applyFault", Map.of("name", "all")))
                .hasMessageContaining("applyFault takes: target and fault");

        assertThatThrownBy(() -> agent.text("replay", Map.of("scenario", "id: x")))
                .hasMessageContaining("This application has none");
        for (String elsewhere : List.of("http://127.0.0.1:1/", "//127.0.0.1:1/", "/ HTTP/1.1\r\nHost: x")) {
            assertThatThrownBy(() -> agent.text("explore", Map.of("method", "POST", "path", elsewhere, "body", "")))
                    .hasMessageContaining("is not a path of this application");
        }
    }

    private void anAgentsFaultExpires() throws IOException {
        await().atMost(DevApp.PATIENCE)
                .until(() ->
                        agent.call("readVerdicts").at("/0/outcome").asText().equals("failed"));
        assertThat(agent.call("readVerdicts").findValuesAsText("open")).containsOnly("false");
    }

    /** The card's "Heal everything" calls the same method. */
    private void healingLeavesAWorkingPool() throws Exception {
        agent.call("applyFault", Map.of("target", "rest-client:stock", "fault", "resets"));
        JsonNode full =
                agent.call("applyFault", Map.of("target", "datasource:<default>:pool", "fault", "exhausts-pool"));
        Map<String, Object> id = Map.of("id", full.get("id").asInt());
        FutureTask<String> waiting =
                new FutureTask<>(() -> APP.send("GET", "/database").body());
        new Thread(waiting).start();
        await().atMost(DevApp.PATIENCE)
                .until(() -> agent.call("renewFault", id).get("strikes").asInt() > 0);

        agent.call("endAllFaults");

        assertThat(waiting.get()).isEqualTo("true");
        assertThat(APP.send("GET", "/database").body()).isEqualTo("true");
    }

    private void whatCouldNotBeReadIsNotShownAsClean() throws Exception {
        assertThat(agent.call("readEffects").get("unread")).isEmpty();

        APP.garble("rest-client:payments");

        String warning = "Calls and effects at rest-client:payments are missing: a connection carried a message that";
        assertThat(agent.text("readTraffic", Map.of("target", "all"))).contains(warning);
        assertThat(agent.text("readEffects", Map.of())).contains(warning);
        assertThat(agent.text("getReport", Map.of())).contains(warning);
    }

    private JsonNode explore(String headers) throws IOException {
        return agent.explore(
                Map.of("method", "post", "path", "/signed-orders", "headers", headers, "settleSeconds", 0));
    }

    private void exploringFindsTheBug() throws IOException {
        assertThatThrownBy(() -> explore("Content-Length: 1")).hasMessageContaining("Give one header on each line");
        JsonNode refused = explore("");
        assertThat(refused.get("state").asText()).isEqualTo("incomplete");
        assertThat(refused.get("summary").asText()).startsWith("With no fault, POST /signed-orders answered 400.");
        JsonNode exploration = explore("Order-Id: {id}\r\nAuthorization: s3cret");
        assertThat(exploration.findValuesAsText("kind"))
                .as(exploration.toString())
                .contains("duplicate_effect");
        assertThat(exploration.get("runs").asInt()).isGreaterThan(5);
        assertThat(exploration.at("/findings/0/test").asText())
                .contains("@QuarkusTest", ".header(\"Order-Id\", trial.id())", ".header(\"Authorization\", \"***\")");
        assertThat(exploration.toString()).doesNotContain("s3cret");
    }

    private void whatIsAllowedIsNoFinding() throws IOException {
        JsonNode allowed = agent.explore(Map.of(
                "method", "POST", "path", "/orders/{id}", "depth", 1, "settleSeconds", 0, "allowing", "POST /charges"));
        assertThat(allowed.get("summary").asText())
                .contains("Left out:", "POST /charges")
                .doesNotContain("duplicate_effect");
    }

    private void exploringWritesNothingToAnotherHost() throws Exception {
        JsonNode refused = agent.explore(Map.of("method", "POST", "path", "/supplies/{id}"));

        assertThat(refused.get("state").asText()).isEqualTo("incomplete");
        assertThat(refused.get("summary").asText()).contains("quarkus.aftermath.real-writes=rest-client:vendor");
        assertThat(APP.send("POST", "/supplies/7").statusCode()).isEqualTo(204);
        assertThat(APP.send("POST", "/vendor").body())
                .as("this order and the one before")
                .isEqualTo("2");
    }

    private void exploreUntil(int runs, Map<String, Object> arguments) throws IOException {
        agent.explore(arguments, exploration -> exploration.get("runs").asInt() >= runs);
    }

    private void aSlowRetryIsNoLostWorkAndExploringCanBeStopped() throws IOException {
        JsonNode slow = agent.explore(Map.of("method", "POST", "path", "/unhurried-orders/{id}", "depth", 1));
        assertThat(slow.findValuesAsText("kind"))
                .as(slow.toString())
                .containsExactly("duplicate_effect", "missing_effect");
        assertThat(slow.findValuesAsText("plan").get(1))
                .as("only a crash loses the work")
                .startsWith("crashes");

        exploreUntil(10, Map.of("method", "POST", "path", "/orders/{id}", "depth", 9, "settleSeconds", 0));

        JsonNode stopped = agent.call("stopExploration");

        assertThat(stopped.get("summary").asText()).contains("It was stopped before every plan was tried.");

        assertThat(stopped.get("state").asText()).isEqualTo("failed");
        assertThat(Path.of(stopped.get("report").asText())).exists();
        assertThatThrownBy(() -> agent.text("stopExploration", Map.of()))
                .hasMessageContaining("No exploration is running.");
    }

    private void aLiveReloadEndsAnExplorationAndAnswersItsRequest() throws Exception {
        exploreUntil(2, Map.of("method", "POST", "path", "/orders/{id}", "depth", 9, "settleSeconds", 0));

        DEV_MODE.modifySourceFile(Shop.class, source -> source.replace("\"ordered\"", "\"changed\""));

        assertThat(APP.send("POST", "/orders/8").body()).isEqualTo("changed");
        assertThat(agent.call("readExperiments")).isEmpty();
        assertThat(agent.call("readTraffic", Map.of("target", "all"))
                        .get("total")
                        .asInt())
                .isOne();
    }

    private void aLiveReloadKeepsTargetsAndLeaksNothing() throws Exception {
        int oldPort = APP.proxyPort("rest-client:stock");
        agent.call("applyFault", Map.of("target", "rest-client:stock", "fault", "hangs"));
        List<Thread> ours = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("aftermath"))
                .toList();
        assertThat(ours).isNotEmpty();

        DEV_MODE.modifySourceFile(Shop.class, source -> source.replace("\"changed\"", "\"reloaded\""));

        assertThat(APP.send("POST", "/orders/8").body()).isEqualTo("reloaded");
        assertThat(agent.call("readTraffic", Map.of("target", "all"))
                        .get("total")
                        .asInt())
                .isOne();
        assertThatThrownBy(() -> new Socket("127.0.0.1", oldPort).close()).isInstanceOf(ConnectException.class);
        await().atMost(DevApp.PATIENCE).until(() -> ours.stream().noneMatch(Thread::isAlive));
    }
}
