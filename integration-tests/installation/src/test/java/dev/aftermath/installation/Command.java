package dev.aftermath.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child process, with its output in a file. Closing it ends it and its children. */
final class Command implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    private final Process process;
    private final Path log;

    Command(ProcessBuilder builder, Path log) throws IOException {
        this.log = log;
        this.process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    long pid() {
        return process.pid();
    }

    /** Waits for a successful end, and gives the output. */
    String output() throws IOException, InterruptedException {
        try (this) {
            boolean succeeded = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
            assertThat(succeeded)
                    .withFailMessage("The command failed:%n%s", written())
                    .isTrue();
            return written();
        }
    }

    /** Waits until the output has a match, and gives the first. */
    String await(String regex) throws IOException, InterruptedException {
        Pattern pattern = Pattern.compile(regex);
        Instant deadline = Instant.now().plus(PATIENCE);
        boolean ended;
        do {
            ended = process.waitFor(200, TimeUnit.MILLISECONDS);
            Matcher matcher = pattern.matcher(written());
            if (matcher.find()) {
                return matcher.group();
            }
        } while (!ended && Instant.now().isBefore(deadline));
        throw new AssertionError("No output matched " + regex + ":\n" + written());
    }

    private String written() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
