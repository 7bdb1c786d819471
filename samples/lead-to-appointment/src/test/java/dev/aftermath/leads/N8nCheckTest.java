package dev.aftermath.leads;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The tests tagged n8n need the real one, and run under -Pn8n. */
@QuarkusTest
class N8nCheckTest {

    private static final String REAL = System.getProperty("n8n", "n8n");

    @Inject
    CommandLine.IFactory beans;

    private Path folder;

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        folder = temporary;
    }

    private Outcome check(Object executable, Object... more) {
        return Outcome.of(
                beans,
                folder,
                Stream.concat(Stream.of("n8n-check", "--work-dir", folder, "--executable", executable), Stream.of(more))
                        .toArray());
    }

    /** A program that answers as n8n does, always exits with 0, and does this in place of an execution. */
    private Path pretender(String execution) throws IOException {
        Path script = Files.writeString(folder.resolve("pretender"), """
                #!/bin/sh
                case $1 in
                  --version) echo 1.2.3 ;;
                  import:workflow) echo 'Successfully imported 1 workflow.' ;;
                  execute) %s ;;
                esac
                """.formatted(execution));
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    @Tag("n8n")
    void theBundledWorkflowPasses() {
        Outcome outcome = check(REAL);
        assertThat(outcome.out()).as(outcome.err()).contains("PASSED: 7/7 scenarios");
        assertThat(outcome.exit()).isZero();
    }

    @Test
    @Tag("n8n")
    void aFreshKeyForEachAttemptFails() throws IOException {
        String bundled = Files.readString(Path.of("src/main/resources/n8n/lead-to-appointment.json"));
        Path unsafe = Files.writeString(
                folder.resolve("unsafe.json"), bundled.replace("=calendar:", "=calendar:{{ Date.now() }}:"));
        Outcome outcome = check(REAL, "--workflow", unsafe, "--scenario", "FL05");
        assertThat(outcome.out()).as(outcome.err()).contains("duplicate_effect/CALENDAR_BOOKING_IDENTITY");
        assertThat(outcome.exit()).isEqualTo(1);
    }

    @Test
    void withoutN8nItSaysHowToInstallIt() {
        Outcome outcome = check(folder.resolve("absent"));
        assertThat(outcome.err()).contains("Can't run n8n as 'DIR/absent'", "run 'npm install --global n8n@2.41.1'");
        assertThat(outcome.exit()).isEqualTo(2);
    }

    @Test
    void anExitCodeOfZeroIsNoEvidence() throws IOException {
        Outcome outcome = check(pretender("true"));
        assertThat(outcome.out()).contains("n8n printed no execution record", "FAILED: 0/7 scenarios");
        assertThat(outcome.exit()).isEqualTo(1);
    }

    @Test
    void norIsARecordThatTheSandboxesDoNotBearOut() throws IOException {
        Path record = Files.writeString(folder.resolve("record"), """
                {
                  "data": {"resultData": {"lastNodeExecuted": "Claim",
                    "runData": {"Claim": [{"data": {"main": [[{"json": {"state": "complete"}}]]}}]}}},
                  "status": "success"
                }
                """);
        Outcome outcome = check(pretender("cat '" + record + "'"), "--scenario", "FL01");
        assertThat(outcome.out()).contains("false_success/COMPLETE_REQUIRES_CURRENT_EFFECTS");
        assertThat(outcome.exit()).isEqualTo(1);
    }

    @Test
    void refusesWhatItCannotRunBeforeStartingN8n() throws IOException {
        assertThat(check("absent", "--scenario", "FL19").err())
                .startsWith("Scenario FL19 crashes or restarts the worker");
        assertThat(check("absent", "--workflow", Files.writeString(folder.resolve("two.json"), "[{}, {}]"))
                        .err())
                .startsWith("DIR/two.json is not the export of one n8n workflow.");
    }
}
