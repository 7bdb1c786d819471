package dev.aftermath.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Catalogue;
import dev.aftermath.leads.harness.Engine;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.harness.variants.Variant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The candidate on its SQLite file. Every replay must pass, so a wrong answer is never a fast one. */
@QuarkusTest
class ReplayBenchmark {

    @Inject
    ScenarioRunner runner;

    @Test
    void replaysPerSecond() {
        List<Scenario> scenarios = Catalogue.all().stream()
                .filter(scenario -> scenario.id().startsWith("FL"))
                .toList();
        new Slices()
                .add("direct engine (goal 1,500)", batch(scenarios, Engine.DIRECT))
                .add("over the wire (goal 200)", batch(scenarios, Engine.HTTP))
                .run("Candidate replays, FL01 to FL24");
    }

    @Test
    void tenTimesTheWork() {
        growth("leads", size -> outages(size, 2));
        growth("ticks", size -> outages(1, size));
    }

    private void growth(String unit, IntFunction<Scenario> scenario) {
        Slices slices = new Slices();
        IntStream.of(10, 100, 1_000, 10_000)
                .forEach(size -> slices.add(size + " " + unit, batch(List.of(scenario.apply(size)), Engine.DIRECT)));
        List<Slices.Median> times =
                List.copyOf(slices.run("One replay, direct engine").values());
        System.out.println("  ten times the " + unit + " (goal: at most 12 times the time): "
                + ratios(times, Slices.Median::wall) + "; in CPU time: " + ratios(times, Slices.Median::cpu));
    }

    private static String ratios(List<Slices.Median> times, ToDoubleFunction<Slices.Median> clock) {
        return IntStream.range(1, times.size())
                .mapToObj(i -> String.format(
                        Locale.ROOT, "%.1f", clock.applyAsDouble(times.get(i)) / clock.applyAsDouble(times.get(i - 1))))
                .collect(joining(", "));
    }

    private LongSupplier batch(List<Scenario> scenarios, Engine engine) {
        return () -> {
            scenarios.forEach(scenario ->
                    runner.replay(scenario, Variant.CANDIDATE, engine).assertPassed());
            return scenarios.size();
        };
    }

    /** All leads arrive at once, and the calendar turns each one away at every tick but the last. */
    private static Scenario outages(int leads, int ticks) {
        String outage = "service: calendar, occurrence: all, mode: unavailable_before_commit, through: " + (ticks - 1);
        return Scenario.parse(Crowd.yaml(leads, ticks, "0", Collections.nCopies(leads, outage)), "outages.yaml");
    }
}
