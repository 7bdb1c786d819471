package dev.aftermath.quarkus.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.trial.Plan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressLogTest {
    @Test
    void speaksEveryTenSeconds() {
        Iterator<Instant> seconds = IntStream.iterate(0, second -> second + 4)
                .mapToObj(Instant::ofEpochSecond)
                .iterator();
        List<String> lines = new ArrayList<>();
        ProgressLog progress = new ProgressLog(seconds::next, lines::add);

        IntStream.rangeClosed(1, 7)
                .forEach(trials -> progress.tried(trials, 9, Plan.parse("resets on shop GET /a #1"), 0));

        assertThat(lines)
                .containsExactly(
                        "Still exploring, at depth 1. Trials: 3 of 9 up to this depth, in about 24 s more. Findings: 0.",
                        "Still exploring, at depth 1. Trials: 6 of 9 up to this depth, in about 12 s more. Findings: 0.");
    }
}
