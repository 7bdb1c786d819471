package dev.aftermath.devmode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.OperatingSystemMXBean;
import com.sun.net.httpserver.HttpServer;
import io.quarkus.test.QuarkusDevModeTest;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each feature through Dev MCP and through the card, first in a small application and then in a large and busy one. */
class CardAndMcpBenchmark {

    private interface Step {
        void run() throws Exception;
    }

    /** Milliseconds. CPU time is this JVM's: the application's and the client's, but not the browser's. */
    private record Timing(double wall, double cpu) {}

    private static final DevApp APP = new DevApp();
    private static final Step ORDER = () -> APP.send("POST", "/orders/1");
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    @RegisterExtension
    static final QuarkusDevModeTest DEV_MODE = APP.devMode;

    private final Map<String, List<Timing>> table = new LinkedHashMap<>();

    @Test
    void smallAndLarge() throws Exception {
        // Or each batch of pipelined replies waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer upstream = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        upstream.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(201, -1);
            exchange.close();
        });
        upstream.start();
        try (Agent agent = new Agent(APP);
                Card card = new Card(APP)) {
            agent.empower();
            card.open();
            card.leave();
            grow(agent, upstream, 1, 100);
            measure(agent, card, 1);
            grow(agent, upstream, 200, 100_000);
            measure(agent, card, 2);
        } finally {
            upstream.stop(0);
        }
        System.out.printf(
                Locale.ROOT,
                "%nSmall: 1 more target and ended fault, 100 calls, 10 effects, depth 1.%nLarge: 200 more targets and ended faults, 100,000 calls, 10,000 effects, depth 2.%n%-44s %12s %12s %12s %12s%n",
                "Dev MCP and the card",
                "small ms",
                "CPU ms",
                "large ms",
                "CPU ms");
        table.forEach((name, row) -> System.out.printf(
                Locale.ROOT,
                "  %-42s %12.1f %12.1f %12.1f %12.1f%n",
                name,
                row.get(0).wall(),
                row.get(0).cpu(),
                row.get(1).wall(),
                row.get(1).cpu()));
    }

    /** A tenth of the calls are writes, half of them to a sandbox and half to a real server. */
    private static void grow(Agent agent, HttpServer upstream, int targets, int calls) throws Exception {
        String declarations = IntStream.range(0, targets)
                .mapToObj(i -> """

                        depot{n}.url=http://127.0.0.1:{port}
                        quarkus.aftermath.targets.depot{n}.property=depot{n}.url
                        quarkus.aftermath.targets.depot{n}.protocol=http""".replace("{n}", "" + i)
                        .replace("{port}", "" + upstream.getAddress().getPort()))
                .collect(joining());
        DEV_MODE.modifyResourceFile(
                "application.properties", properties -> properties.split("\ndepot", -1)[0] + declarations);
        // Where the browser sets off the reload, Quarkus closes the agent's connection.
        await().atMost(DevApp.PATIENCE)
                .ignoreExceptions()
                .until(() -> agent.text("listTargets", Map.of()).contains("custom:depot" + (targets - 1)));
        for (int i = 0; i < targets; i++) {
            agent.call("applyFault", Map.of("target", "custom:depot" + i, "fault", "hangs"));
        }
        agent.call("endAllFaults");
        APP.flood("custom:depot0", calls * 9 / 10, i -> "GET /parcels/" + i + " HTTP/1.1\r\nHost: depot\r\n\r\n");
        for (String target : List.of("custom:depot0", "rest-client:payments")) {
            APP.flood(target, calls / 20, i -> {
                String body = "{\"orderId\":\"" + i / 2 + "\",\"amount\":1250,\"currency\":\"EUR\"}";
                return "POST /charges HTTP/1.1\r\nHost: depot\r\nContent-Type: application/json\r\nContent-Length: "
                        + body.length() + "\r\n\r\n" + body;
            });
        }
        assertThat(agent.call("readEffects").get("totalEffects").asInt()).isEqualTo(calls / 10);
    }

    /** Exploring comes last, since it empties the sandboxes. */
    private void measure(Agent agent, Card card, int depth) throws Exception {
        time("MCP: list targets", 25, () -> agent.call("listTargets"));
        time(
                "MCP: apply and end a fault",
                25,
                () -> agent.call(
                        "endFault",
                        Map.of(
                                "id",
                                agent.call("applyFault", Map.of("target", "rest-client:payments", "fault", "hangs"))
                                        .get("id")
                                        .asInt())));
        time("MCP: requests", 25, () -> agent.call("readTraffic", Map.of("target", "all")));
        // A call comes before each, or the last audit would be given again.
        time("MCP: effects", 25, ORDER, () -> agent.call("readEffects"));
        time("MCP: report", 25, ORDER, () -> agent.text("getReport", Map.of()));
        measure(card);
        AtomicInteger explorations = new AtomicInteger();
        card.click("vaadin-tab", "Explore");
        card.type("Path", "/orders/{id}");
        card.type("Faults per trial", "" + depth);
        card.type("Settles within (s)", "0");
        time("Card: explore", 1, () -> {
            card.click("vaadin-button", "Start exploring");
            int ended = explorations.incrementAndGet();
            card.page.waitForCondition(
                    () -> card.locator("aftermath-explore .notes").count() == ended);
        });
        card.leave();
        time(
                "MCP: explore",
                1,
                () -> assertThat(agent.explore(Map.of(
                                        "method", "POST", "path", "/orders/{id}", "depth", depth, "settleSeconds", 0))
                                .get("state")
                                .asText())
                        .isEqualTo("failed"));
        System.out.println(agent.call("readExperiments")
                .at("/0/summary")
                .asText()
                .lines()
                .findFirst()
                .orElseThrow());
    }

    private void measure(Card card) throws Exception {
        card.enter();
        time("Card: list targets", 3, card::leave, card::enter);
        time("Card: apply and end a fault", 5, () -> {
            card.click("vaadin-button", "Apply");
            card.await("It has not struck yet.");
            card.click("vaadin-button", "Heal everything (1)");
            card.page.waitForCondition(
                    () -> card.locator("header [theme~=error]").count() == 0);
        });
        // Each tab is loaded afresh only after the other.
        Step requests = () -> {
            card.click("vaadin-tab", "Requests");
            card.await("Started");
        };
        Step effects = () -> {
            card.click("vaadin-tab", "Effects");
            card.await("Sandbox records");
        };
        time("Card: requests", 5, effects, requests);
        time(
                "Card: effects",
                5,
                () -> {
                    requests.run();
                    ORDER.run();
                },
                effects);
        time("Card: report", 5, ORDER, card::export);
        time("Card: left open on Effects, each second", 3, () -> card.page.waitForTimeout(1000));
    }

    private void time(String name, int rounds, Step step) throws Exception {
        time(name, rounds, () -> {}, step);
    }

    /** The median wall time and the mean CPU time, whose clock is coarse, after half as many rounds to warm up. */
    private void time(String name, int rounds, Step before, Step step) throws Exception {
        List<Long> walls = new ArrayList<>();
        long cpu = 0;
        for (int round = -(rounds + 1) / 2; round < rounds; round++) {
            before.run();
            long cpuBefore = SYSTEM.getProcessCpuTime();
            long start = System.nanoTime();
            step.run();
            if (round >= 0) {
                walls.add(System.nanoTime() - start);
                cpu += SYSTEM.getProcessCpuTime() - cpuBefore;
            }
        }
        Collections.sort(walls);
        table.computeIfAbsent(name, first -> new ArrayList<>())
                .add(new Timing(walls.get(rounds / 2) / 1e6, cpu / 1e6 / rounds));
    }
}
