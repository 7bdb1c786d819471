package dev.aftermath.leads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged application, run with plain {@code java -jar}. */
@Timeout(300)
class PackagedIT {

    @TempDir
    Path folder;

    private Path application = Path.of("target/quarkus-app").toAbsolutePath();
    private Process process;

    private void start(Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
                // A server's store, which no command may open.
                "-Dquarkus.datasource.jdbc.url=jdbc:sqlite:server.db",
                "-jar",
                application.resolve("quarkus-run.jar").toString()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private void assertPasses() throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).doesNotContain("WARN", "ERROR");
        // Quarkus keeps that one folder for all its applications.
        assertThat(folder.resolve("tmp").toFile().list()).isSubsetOf("vertx-cache");
    }

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    @Test
    void aCopiedPackageWritesUnderReportsAndLeavesNothingElse(@TempDir Path elsewhere) throws Exception {
        Path copy = elsewhere.resolve("aftermath");
        try (Stream<Path> files = Files.walk(application)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(application.relativize(file)));
            }
        }
        application = copy;
        start("replay", "FL04", "--http");
        assertPasses();
        assertThat(folder.resolve("reports/FL04/report.html")).isNotEmptyFile();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("reports", "tmp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FL19", "FL20"})
    void aKilledWorkerIsFollowedByAnotherProcess(String scenario) throws Exception {
        start("process-check", "--scenario", scenario, "--out", "check.json");
        assertPasses();
        JsonNode result =
                new ObjectMapper().readTree(folder.resolve("check.json").toFile());
        assertThat(result.get("processes").findValuesAsText("returncode")).containsExactly("137", "0");
        assertThat(result.get("processes").findValuesAsText("pid")).doesNotHaveDuplicates();
        assertThat(result.at("/state/crm/effects")).hasSize(1);
        assertThat(result.at("/claims/0/state").asText()).isEqualTo("complete");
    }

    @Test
    void filesOfMillionsOfValuesAreRefusedInASmallHeap() throws Exception {
        Files.writeString(folder.resolve("values.yaml"), "a: [" + "123,".repeat(3_900_000) + "]");
        // Within every limit, and yet too much for this heap.
        Files.writeString(
                folder.resolve("keys.yaml"),
                IntStream.range(0, 999_000).mapToObj(i -> "k" + i + ": value\n").collect(joining()));
        start("validate", "values.yaml", "keys.yaml");

        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(2);
        assertThat(output)
                .containsPattern("values.yaml:1: .*more than 2,000,000 values")
                .contains("keys.yaml: Reading it takes more memory than this JVM has", "0 valid, 2 invalid")
                .doesNotContain("OutOfMemoryError");
    }

    @Test
    void noChildOutlivesAKilledCommand() throws Exception {
        start("process-check");
        ProcessHandle child = await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> process.children()
                                .filter(handle ->
                                        handle.info().commandLine().orElse("").endsWith("worker-process"))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
        process.destroyForcibly();
        // An orphan that nobody has reaped yet counts as alive, but has no command any more.
        await().atMost(Duration.ofMinutes(2)).until(() -> child.info().command().isEmpty());
    }
}
