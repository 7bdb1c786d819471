package dev.aftermath.leads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code aftermath} script in a checkout with no build, with scripts in the place of Maven and Java. */
class LauncherTest {

    @TempDir
    Path checkout;

    private void program(String name, String script) throws IOException {
        Path file = Files.createDirectories(checkout.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private Outcome firstRun(String maven) throws IOException, InterruptedException {
        program("mvn", maven);
        program("java", "echo answer");
        Files.createDirectories(checkout.resolve("samples/lead-to-appointment/target"));
        Path script = Files.copy(Path.of("../../aftermath"), checkout.resolve("aftermath"));
        ProcessBuilder launcher = new ProcessBuilder("sh", script.toString(), "list");
        launcher.environment().put("JAVA_HOME", checkout.toString());
        launcher.environment().put("PATH", checkout.resolve("bin") + ":" + System.getenv("PATH"));
        Process process = launcher.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, err);
    }

    @Test
    void aBuildThatWorksTakesOneLine() throws Exception {
        assertThat(firstRun("echo Downloading; echo Downloaded >&2"))
                .isEqualTo(new Outcome(0, "answer\n", "aftermath: building samples/lead-to-appointment\n"));
    }

    @Test
    void aBuildThatFailsShowsWhy() throws Exception {
        Outcome outcome = firstRun("echo Compilation failure; exit 1");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("Compilation failure", "the build failed");
    }
}
