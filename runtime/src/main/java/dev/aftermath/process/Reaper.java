package dev.aftermath.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A small process that kills this JVM's children once this JVM is gone. A shutdown hook can't do that, since none runs
 * after SIGKILL. The reaper reads the children's ids from a pipe, which the operating system closes at any kind of exit.
 */
final class Reaper {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static @Nullable Process running;

    private Reaper() {}

    /** Starts a program, and tells the reaper of it. */
    static synchronized Process start(ProcessBuilder program) throws IOException {
        if (running == null || !running.isAlive()) {
            running = launch();
        }
        Process child = program.start();
        try {
            running.getOutputStream().write((Long.toString(child.pid()) + '\n').getBytes(US_ASCII));
            running.getOutputStream().flush();
        } catch (IOException e) {
            child.destroyForcibly();
            throw e;
        }
        return child;
    }

    private static Process launch() throws IOException {
        ProcessBuilder reaper = new ProcessBuilder(
                        JAVA,
                        "-Xint",
                        "-Xmx16m",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        classPath(),
                        Reaper.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // They may name an agent, or another collector.
        reaper.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return reaper.start();
    }

    private static String classPath() throws IOException {
        try {
            return Path.of(Reaper.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IOException("Aftermath's own classes can't be found", e);
        }
    }

    /** The parent goes first, so that it can't react to the death of its children. */
    static void kill(ProcessHandle process) {
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    public static void main(String[] none) throws IOException {
        // A handle knows when its process started, so it never kills a later one with the same id.
        List<ProcessHandle> children = new ArrayList<>();
        try (BufferedReader ids = new BufferedReader(new InputStreamReader(System.in, US_ASCII))) {
            for (String id = ids.readLine(); id != null; id = ids.readLine()) {
                children.removeIf(child -> !child.isAlive());
                ProcessHandle.of(Long.parseLong(id)).ifPresent(children::add);
            }
        } finally {
            children.forEach(Reaper::kill);
        }
    }
}
