package dev.aftermath.leads.harness.n8n;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.report.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An installed n8n with one workflow, and with a folder of its own for its database and logs. */
public final class N8n {

    private static final String INSTALL =
            "Install Node.js 24, run 'npm install --global n8n@2.41.1', and put both on the PATH or pass --executable.";

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final String LOOPBACK = "127.0.0.1";
    private static final String WORKFLOW_ID = "aftermathLeads01";

    /** All that it inherits. The user's own settings could point it at a real database, or its requests at a proxy. */
    private static final Set<String> INHERITED = Set.of("PATH", "LANG", "TMPDIR", "SystemRoot");

    /** These keep it from calling anything outside, and let the workflow read its input from the environment. */
    private static final List<String> SWITCHED_OFF = List.of(
            "N8N_DIAGNOSTICS_ENABLED",
            "N8N_VERSION_NOTIFICATIONS_ENABLED",
            "N8N_TEMPLATES_ENABLED",
            "N8N_DYNAMIC_BANNERS_ENABLED",
            "N8N_LICENSE_AUTO_RENEW_ENABLED",
            "N8N_COMMUNITY_PACKAGES_ENABLED",
            "N8N_VERIFIED_PACKAGES_ENABLED",
            "N8N_BLOCK_ENV_ACCESS_IN_NODE");

    private final String executable;
    private final Path home;
    private int commands;

    /** Makes a new folder in {@code workDir}, so that it never touches what is there. */
    public N8n(Path executable, Path workDir) {
        // A bare name is for the PATH to find.
        this.executable = (executable.getParent() == null ? executable : executable.toAbsolutePath()).toString();
        try {
            home = Files.createTempDirectory(Files.createDirectories(workDir), "n8n-")
                    .toAbsolutePath();
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    "Can't make a folder in " + workDir + " (" + failure + "). Choose another --work-dir.", failure);
        }
    }

    public Path home() {
        return home;
    }

    public String version() {
        Matcher version = Pattern.compile("(?m)^\\d+\\.\\d+\\.\\d+\\S*$").matcher(run(Map.of(), "--version"));
        if (!version.find()) {
            throw new UncheckedIOException(
                    "'" + executable + " --version' printed no version; see " + log() + ". " + INSTALL,
                    new IOException());
        }
        return version.group();
    }

    /** Imports an export, under an id of ours. */
    public void load(ObjectNode workflow) {
        Path file = home.resolve("workflow.json");
        AtomicFile.write(file, workflow.deepCopy().put("id", WORKFLOW_ID).toString());
        if (!run(Map.of(), "import:workflow", "--input=" + file).contains("Successfully imported 1 workflow")) {
            throw new IllegalStateException("n8n didn't import the workflow. See " + log() + ".");
        }
    }

    Execution execute(Map<String, String> variables) {
        return Execution.of(run(variables, "execute", "--id=" + WORKFLOW_ID, "--rawOutput"));
    }

    private Path log() {
        return home.resolve("command-" + commands + ".log");
    }

    private String run(Map<String, String> variables, String... arguments) {
        commands++;
        ProcessBuilder command = new ProcessBuilder(Stream.concat(Stream.of(executable), Stream.of(arguments))
                        .toList())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile());
        try {
            isolate(command.environment());
            command.environment().putAll(variables);
            await(command.start());
            return new String(Files.readAllBytes(log()), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(
                    "Can't run n8n as '" + executable + "' ("
                            + Objects.requireNonNullElse(failure.getCause(), failure)
                                    .getMessage() + "). " + INSTALL,
                    failure);
        }
    }

    private void isolate(Map<String, String> environment) throws IOException {
        environment.keySet().retainAll(INHERITED);
        SWITCHED_OFF.forEach(setting -> environment.put(setting, "false"));
        environment.put("N8N_DISABLED_MODULES", "mcp-registry,community-packages,instance-ai,agents,otel,insights");
        environment.put("HOME", home.toString());
        environment.put("N8N_USER_FOLDER", home.toString());
        environment.put("N8N_LISTEN_ADDRESS", LOOPBACK);
        environment.put("N8N_RUNNERS_BROKER_LISTEN_ADDRESS", LOOPBACK);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            environment.put("N8N_RUNNERS_BROKER_PORT", Integer.toString(free.getLocalPort()));
        }
    }

    private void await(Process process) {
        Thread onShutdown = new Thread(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(onShutdown);
        process.onExit()
                .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        Runtime.getRuntime().removeShutdownHook(onShutdown);
        if (process.isAlive()) {
            kill(process);
            throw new IllegalStateException("n8n was still running after " + PATIENCE.toMinutes()
                    + " minutes, and was killed. See " + log() + ".");
        }
    }

    /** Its task runner is a process too. */
    private static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
