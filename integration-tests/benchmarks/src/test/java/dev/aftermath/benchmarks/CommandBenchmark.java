package dev.aftermath.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.leads.harness.Catalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs of the launcher, the JVM's start included. Each must exit with 0. */
class CommandBenchmark {

    private static final String UNSAFE = " --variant M02_fresh_key_on_retry";

    @TempDir
    Path folder;

    /** The first run after a build records the class archive. */
    @BeforeEach
    void warmUp() throws Exception {
        run("list");
    }

    @Test
    void bundledScenarios() throws Exception {
        time(
                "Whole process (goals: suite --repeat 2 s, replay FL04 --reduce 1.5 s)",
                5,
                "list",
                "suite --repeat",
                "suite --repeat --http",
                "replay FL04 --reduce",
                "replay FL04 --http --reduce",
                "process-check");
    }

    @Test
    void largeInputs() throws Exception {
        Path files = Files.createDirectory(folder.resolve("2000-files"));
        List<String> bundled = Catalogue.all().stream().map(Scenario::toYaml).toList();
        for (int i = 0; i < 2_000; i++) {
            Files.writeString(files.resolve(i + ".yaml"), bundled.get(i % bundled.size()));
        }
        crowd(100, 4);
        crowd(1_000, 400);
        crowd(10_000, 800);
        time(
                "Whole process, large inputs (400 faults for 1,000 leads, 800 for 10,000)",
                1,
                "validate 2000-files",
                "suite 2000-files",
                "suite 2000-files --shard 1/10",
                "validate 10000-leads.yaml",
                "replay 100-leads.yaml --reduce" + UNSAFE,
                "process-check --scenario 100-leads.yaml",
                "replay 1000-leads.yaml" + UNSAFE,
                "replay 1000-leads.yaml --http" + UNSAFE,
                "replay 10000-leads.yaml" + UNSAFE);
        // A page that is smaller than its JSON has left the report out.
        long page = Files.size(folder.resolve("reports/crowd/report.html"));
        assertThat(page).isGreaterThan(Files.size(folder.resolve("reports/crowd/report.json")));
        System.out.printf(Locale.ROOT, "  The last one's report.html has %.0f MB%n", page / 1e6);
    }

    /** One lead arrives at each tick, and the first ones meet each kind of fault in turn. */
    private void crowd(int leads, int faults) throws IOException {
        ScenarioFault.Mode[] modes = ScenarioFault.Mode.values();
        Files.writeString(
                folder.resolve(leads + "-leads.yaml"),
                Crowd.yaml(
                        leads,
                        2L * leads,
                        "#",
                        IntStream.range(0, faults)
                                .mapToObj(i -> "service: crm, mode: " + modes[i % modes.length].word())
                                .toList()));
    }

    private void time(String title, int runs, String... commands) throws Exception {
        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        for (int i = 0; i < runs; i++) {
            for (String command : commands) {
                seconds.computeIfAbsent(command.replace(UNSAFE, ""), first -> new ArrayList<>())
                        .add(run(command));
            }
        }
        System.out.printf("%n%s%n", title);
        seconds.forEach((command, times) ->
                System.out.printf(Locale.ROOT, "  %-42s %10.2f s%n", command, Slices.median(times.stream())));
    }

    private double run(String arguments) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of("../../aftermath").toAbsolutePath().toString()));
        command.addAll(List.of(arguments.split(" ")));
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return (System.nanoTime() - start) / 1e9;
    }
}
