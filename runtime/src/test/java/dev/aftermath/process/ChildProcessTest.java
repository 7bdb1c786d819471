package dev.aftermath.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ChildProcessTest {
    /** Starts a child that heeds neither its input nor its parent. */
    static final class Parent {
        public static void main(String[] none) throws InterruptedException {
            System.out.println(
                    ChildProcess.start(new ProcessBuilder("sleep", "300")).pid());
            new CountDownLatch(1).await();
        }
    }

    @Test
    void aChildEndsWithAJvmThatIsKilled() throws Exception {
        Process parent = new ProcessBuilder(
                        ChildProcess.java(),
                        "-Xint",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Parent.class.getName())
                .start();
        try {
            ProcessHandle child = ProcessHandle.of(
                            Long.parseLong(parent.inputReader(UTF_8).readLine()))
                    .orElseThrow();
            assertThat(child.isAlive()).isTrue();

            parent.destroyForcibly();

            awaitEnd(child);
        } finally {
            parent.destroyForcibly();
        }
    }

    @Test
    void aKillTakesItsChildrenAlong() throws Exception {
        ChildProcess shell = ChildProcess.start(new ProcessBuilder("sh", "-c", "sleep 300 & echo $!; wait"));
        ProcessHandle grandchild =
                ProcessHandle.of(Long.parseLong(firstLine(shell))).orElseThrow();

        assertThat(shell.kill()).isEqualTo(137);

        awaitEnd(grandchild);
    }

    @Test
    void aStopKillsOnlyWhatIgnoresSigterm() throws IOException {
        ChildProcess deaf = ChildProcess.start(new ProcessBuilder("sh", "-c", "trap '' TERM; echo ready; read line"));
        assertThat(firstLine(deaf)).isEqualTo("ready");

        assertThat(deaf.stop(Duration.ofMillis(50))).isEqualTo(137);
        assertThat(ChildProcess.start(new ProcessBuilder("sleep", "300")).stop(Duration.ofMinutes(1)))
                .isEqualTo(143);
    }

    private static String firstLine(ChildProcess process) throws IOException {
        return new BufferedReader(new InputStreamReader(process.output(), UTF_8)).readLine();
    }

    /** An orphan that nobody has reaped yet counts as alive, but has no command any more. */
    private static void awaitEnd(ProcessHandle process) throws InterruptedException {
        while (process.info().command().isPresent()) {
            Thread.sleep(10);
        }
    }
}
