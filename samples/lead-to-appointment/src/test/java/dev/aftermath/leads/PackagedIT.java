package dev.aftermath.leads;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
        List<List<String>> documented =
                Manual.commands("java -jar samples/lead-to-appointment/target/quarkus-app/quarkus-run.jar");
        assertThat(documented).hasSize(1);
        start(documented.get(0).stream().skip(2).toArray());
        assertPasses();
        assertThat(folder.resolve("reports/FL04/report.html")).isNotEmptyFile();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("reports", "tmp");
    }

    static Stream<List<String>> processChecks() throws IOException {
        return Stream.concat(
                Stream.of(List.of("process-check", "--scenario", "FL19", "--out", "reports/process.json")),
                Manual.commands("./aftermath process-check").stream());
    }

    @ParameterizedTest
    @MethodSource("processChecks")
    void aKilledWorkerIsFollowedByAnotherProcess(List<String> arguments) throws Exception {
        start(arguments.toArray());
        assertPasses();
        JsonNode result = new ObjectMapper()
                .readTree(folder.resolve("reports/process.json").toFile());
        assertThat(result.get("processes").findValuesAsText("returncode")).containsExactly("137", "0");
        assertThat(result.get("processes").findValuesAsText("pid")).doesNotHaveDuplicates();
        assertThat(result.at("/state/crm/effects")).hasSize(1);
        assertThat(result.at("/claims/0/state").asText()).isEqualTo("complete");
    }

    @Test
    void filesOfMillionsOfValuesAreRefusedInASmallHeap() throws Exception {
        Files.writeString(folder.resolve("flat.yaml"), "a: [" + "123,".repeat(3_900_000) + "]");
        Files.writeString(folder.resolve("nested.yaml"), ("- [" + "123,".repeat(100_000) + "]\n").repeat(39));
        start("validate", "flat.yaml", "nested.yaml");

        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(2);
        assertThat(output.lines())
                .containsExactly(
                        "flat.yaml:1: Found a list of more than 100,000 entries, which is the limit. Split the scenario.",
                        "nested.yaml:20: The file has more than 2,000,000 values, which is the limit. Split it.",
                        "0 valid, 2 invalid");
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
