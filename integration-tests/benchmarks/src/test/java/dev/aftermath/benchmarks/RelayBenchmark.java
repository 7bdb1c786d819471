package dev.aftermath.benchmarks;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import dev.aftermath.ActiveFault;
import dev.aftermath.Direction;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** The proxy beside haproxy and WireMock, all before one origin. Ours frames HTTP and records every call. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(600)
class RelayBenchmark {
    private static final String OURS = "Aftermath";
    private static final String HAPROXY = "haproxy";
    private static final String WIREMOCK = "WireMock";
    private static final int SMALL = 100;
    private static final int MEGABYTE = 1_000_000;

    private final Origin origin = new Origin();
    private final Relay relay = Relay.http(origin.port());
    private final Haproxy haproxy = Haproxy.before(origin.port());
    private final WireMockServer wireMock = new WireMockServer(WireMockConfiguration.options()
            .bindAddress("127.0.0.1")
            .dynamicPort()
            .containerThreads(80)
            .disableRequestJournal()
            .disableConnectionReuse(false));

    RelayBenchmark() throws IOException {
        wireMock.start();
        wireMock.stubFor(any(anyUrl()).willReturn(aResponse().proxiedFrom("http://127.0.0.1:" + origin.port())));
    }

    @AfterAll
    void stop() {
        haproxy.close();
        wireMock.stop();
        relay.close();
        origin.close();
    }

    /** Runs the same work on each contender, with this many connections open to it. */
    private Map<String, Slices.Median> race(String title, List<String> names, int connections, Work work) {
        Map<String, Integer> ports = Map.of(OURS, relay.port(), HAPROXY, haproxy.port(), WIREMOCK, wireMock.port());
        List<Caller> all = new ArrayList<>();
        Slices slices = new Slices();
        for (String name : names) {
            int port = ports.get(name);
            List<Caller> callers = new ArrayList<>();
            slices.add(name, () -> {
                // Not before its turn, as WireMock closes a connection that is idle for long.
                while (callers.size() < connections) {
                    callers.add(new Caller(port));
                    all.add(callers.get(callers.size() - 1));
                }
                return work.run(port, callers);
            });
        }
        try {
            return slices.run(title);
        } finally {
            all.forEach(Caller::close);
        }
    }

    private interface Work {
        long run(int port, List<Caller> callers);
    }

    private static long roundTrips(int port, List<Caller> callers) {
        callers.forEach(caller -> caller.ask(SMALL));
        for (int round = 0; round < 9; round++) {
            for (Caller caller : callers) {
                caller.skipReply();
                caller.ask(SMALL);
            }
        }
        callers.forEach(Caller::skipReply);
        return 10L * callers.size();
    }

    static void compare(Map<String, Slices.Median> medians, String peer, double goal) {
        double ratio = medians.get(peer).wall() / medians.get(OURS).wall();
        System.out.printf(
                Locale.ROOT,
                "  %.2f times the speed of %s (%.2f by CPU time); the goal of %s is %s%n",
                ratio,
                peer,
                medians.get(peer).cpu() / medians.get(OURS).cpu(),
                goal,
                verdict(ratio >= goal));
    }

    private static String verdict(boolean met) {
        return met ? "met" : "MISSED";
    }

    @Test
    void bulk() {
        compare(
                race("Bulk download, megabytes", List.of(OURS, HAPROXY), 1, (port, callers) -> {
                    callers.get(0).ask(64 * MEGABYTE).skipReply();
                    return 64;
                }),
                HAPROXY,
                0.9);
    }

    @Test
    void oneConnection() {
        compare(
                race(
                        "Small round trips, one connection",
                        List.of(OURS, HAPROXY, WIREMOCK),
                        1,
                        RelayBenchmark::roundTrips),
                HAPROXY,
                0.9);
    }

    @Test
    void manyConnections() {
        compare(
                race("HTTP requests, 64 connections", List.of(OURS, HAPROXY, WIREMOCK), 64, RelayBenchmark::roundTrips),
                WIREMOCK,
                3);
    }

    @Test
    void newConnections() {
        compare(
                race("New connections, one request each", List.of(OURS, HAPROXY), 0, (port, none) -> {
                    try (Caller caller = new Caller(port)) {
                        caller.ask(SMALL).skipReply();
                    }
                    return 1;
                }),
                HAPROXY,
                0.7);
    }

    /** A WireMock that stands beside the application is told over its admin API. One in the same JVM is shown too. */
    @Test
    void applyingAFault() {
        var admin = new com.github.tomakehurst.wiremock.client.WireMock("127.0.0.1", wireMock.port());
        compare(
                new Slices()
                        .add(OURS, () -> {
                            relay.target().respondsWith(503).close();

                            return 1;
                        })
                        .add(WIREMOCK, () -> {
                            admin.removeStubMapping(admin.register(
                                    any(anyUrl()).willReturn(aResponse().withStatus(503))));
                            return 1;
                        })
                        .add("WireMock, called in the same JVM", () -> {
                            wireMock.removeStub(wireMock.stubFor(
                                    any(anyUrl()).willReturn(aResponse().withStatus(503))));
                            return 1;
                        })
                        .run("Applying and ending a fault"),
                WIREMOCK,
                20);
    }

    @Test
    void injectedDelay() {
        System.out.printf("%nInjected delay: the median round trip with it, less the delay and one without%n");
        try (Caller caller = new Caller(relay.port())) {
            for (int millis : List.of(1, 10, 100)) {
                List<Double> excess = new ArrayList<>();
                for (int i = 0; i < Math.max(21, 500 / millis); i++) {
                    double plain = seconds(caller, SMALL);
                    ActiveFault slow = relay.target().slow(Duration.ofMillis(millis));
                    excess.add((seconds(caller, SMALL) - plain) * 1e3 - millis);
                    slow.close();
                }
                double median = Slices.median(excess.stream());
                System.out.printf(
                        Locale.ROOT,
                        "  %3d ms: %.2f ms over; the goal of under 1 ms is %s%n",
                        millis,
                        median,
                        verdict(median < 1));
            }
        }
    }

    @Test
    void bandwidth() {
        System.out.printf("%nBandwidth: the median of three downloads of a second each%n");
        try (Caller caller = new Caller(relay.port())) {
            for (int rate : List.of(100_000, MEGABYTE, 50 * MEGABYTE)) {
                ActiveFault limit = relay.target().advanced().bandwidth(rate, Direction.DOWNSTREAM);
                double error = 100
                        * (1
                                        / Slices.median(Stream.generate(() -> seconds(caller, rate))
                                                .limit(3))
                                - 1);
                limit.close();
                System.out.printf(
                        Locale.ROOT,
                        "  %,d bytes a second: %+.2f%%; the goal of 1%% is %s%n",
                        rate,
                        error,
                        verdict(Math.abs(error) < 1));
            }
        }
    }

    private static double seconds(Caller caller, int length) {
        long start = System.nanoTime();
        caller.ask(length).skipReply();
        return (System.nanoTime() - start) / 1e9;
    }
}
