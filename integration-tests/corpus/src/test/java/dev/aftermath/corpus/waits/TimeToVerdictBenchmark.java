package dev.aftermath.corpus.waits;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.corpus.outbox.Relays;
import dev.aftermath.corpus.support.Poller;
import dev.aftermath.corpus.support.WithScheduler;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Whole explorations of correct operations, with default options. Each figure is the median of three, after one to warm up. */
@QuarkusTest
class TimeToVerdictBenchmark extends WithScheduler {
    @Inject
    Dues dues;

    @Inject
    Relays relays;

    @Test
    void backOff() {
        time("One keyed write with back-off (goal 3 s)", "/retried-charges/annotation/true", 3);
    }

    @Test
    void outbox() {
        dues.run(Dues.Job.MARKS_AFTERWARDS);
        time("An outbox that a job drains every 10 s (goal 10 s)", "/dues/201", 3);
        dues.run(Dues.Job.NONE);
    }

    @Test
    void outboxToKafka() {
        try (Poller relay = new Poller(relays::sendThenDelete, Duration.ofHours(1))) {
            time("An outbox that an hourly job sends to Kafka", "/orders/outbox", 0);
        }
    }

    @Test
    void panache() {
        time("A Panache create on PostgreSQL (goal 3 s)", "/edits/new-category", 3);
    }

    @Test
    void consumer() {
        time("A Kafka consumer that makes one call (goal 8 s)", "/shipments/retrying", 3);
    }

    @Test
    void manyWrites() {
        time("12 keyed writes (goal 720 trials, 5 s)", "/late-charges/many/12/0", 3);
        time("50 keyed writes, once (goal 3,000 trials, 60 s)", "/late-charges/many/50/0", 0);
    }

    @Test
    void races() {
        time(
                "The races of a five-call transaction (goal 1 s)",
                explorer.menu("overlaps", "races").depth(1).settleWithin(Duration.ofMillis(50)),
                "/purchases/locked",
                3);
    }

    private void time(String name, String path, int rounds) {
        time(name, explorer, path, rounds);
    }

    /** With no rounds, the one that would warm up counts. */
    private static void time(String name, Explorer explorer, String path, int rounds) {
        List<Double> seconds = new ArrayList<>();
        int trials = 0;
        for (int round = 0; round <= rounds; round++) {
            long start = System.nanoTime();
            Exploration exploration = explorer.explore(post(path));
            seconds.add((System.nanoTime() - start) / 1e9);
            exploration.assertSafe();
            trials = exploration.trials();
        }
        double median =
                seconds.stream().skip(Math.min(1, rounds)).sorted().toList().get(rounds / 2);
        System.out.printf(Locale.ROOT, "%n  %-56s %6d trials %7.2f s%n", name, trials, median);
    }
}
