package dev.aftermath.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Whole runs of the launcher, the JVM's start included. */
class CommandBenchmark {

    private static final int RUNS = 7;
    private static final List<String> COMMANDS =
            List.of("suite --repeat", "suite --repeat --http", "replay FL04 --reduce", "replay FL04 --http --reduce");

    @Test
    void wholeProcess() throws Exception {
        // The first run after a build records the class archive.
        run("list");
        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        for (int i = 0; i < RUNS; i++) {
            for (String command : COMMANDS) {
                seconds.computeIfAbsent(command, first -> new ArrayList<>()).add(run(command));
            }
        }
        System.out.printf("%nWhole process (goals: suite --repeat 2 s, replay FL04 --reduce 1.5 s)%n");
        seconds.forEach((command, times) ->
                System.out.printf(Locale.ROOT, "  %-42s %10.2f s%n", command, Slices.median(times.stream())));
    }

    private static double run(String arguments) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(Path.of("../../aftermath").toAbsolutePath().toString()));
        command.addAll(List.of(arguments.split(" ")));
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(Path.of("target").toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return (System.nanoTime() - start) / 1e9;
    }
}
