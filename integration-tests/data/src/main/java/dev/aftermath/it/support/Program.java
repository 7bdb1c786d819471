package dev.aftermath.it.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.bootstrap.util.IoUtils;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An installed server, run in a folder of its own on a free loopback port. */
public final class Program implements AutoCloseable {
    public static final String PASSWORD = "hunter2";

    private final Path folder = Files.createTempDirectory("server");
    private final int port = Drill.freePort();
    private @Nullable Process process;

    private Program() throws IOException {}

    public static Program postgres() throws IOException {
        return postgres(false);
    }

    /** With {@code offersTls}, the JDBC driver encrypts its session unless it is told not to. */
    public static Program postgres(boolean offersTls) throws IOException {
        return postgres(offersTls, "scram-sha-256");
    }

    /** For tests that open thousands of connections, each of which would spend most of its time on SCRAM. */
    public static Program postgresWithQuickLogIn() throws IOException {
        return postgres(false, "password");
    }

    private static Program postgres(boolean offersTls, String logIn) throws IOException {
        Program program = new Program();
        List<String> user = List.of();
        // PostgreSQL refuses to run as root.
        if (System.getProperty("user.name", "").equals("root")) {
            Files.setPosixFilePermissions(program.folder, PosixFilePermissions.fromString("rwxrwxrwx"));
            user = List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups");
        }
        Files.writeString(program.folder.resolve("password"), PASSWORD);
        program.launch(
                        user,
                        "initdb",
                        "--no-sync --no-locale -E UTF8 -U shop -A " + logIn + " --pwfile=password -D data")
                .onExit()
                .join();
        if (offersTls) {
            program.launch(
                            user,
                            "openssl",
                            "req -x509 -nodes -subj /CN=localhost -keyout data/server.key -out data/server.crt")
                    .onExit()
                    .join();
        }
        program.launch(
                user,
                "postgres",
                "-D data -F -h 127.0.0.1 --unix_socket_directories= --max_prepared_transactions=4 --ssl=" + offersTls
                        + " -p " + program.port);
        return program.once("ready to accept connections");
    }

    public static Program redis() throws IOException {
        Program program = new Program();
        program.launch(
                List.of(), "redis-server", "--bind 127.0.0.1 --requirepass " + PASSWORD + " --port " + program.port);
        return program.once("Ready to accept connections");
    }

    public static Program mongo() throws IOException {
        Program program = new Program();
        program.launch(List.of(), "mongod", "--dbpath . --nounixsocket --bind_ip 127.0.0.1 --port " + program.port);
        return program.once("Waiting for connections");
    }

    private Process launch(List<String> prefix, String name, String arguments) throws IOException {
        String path = requireNonNull(System.getenv("PATH"));
        Path executable = Arrays.stream(path.split(File.pathSeparator))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IOException(
                        name + " is not on the PATH. Run .ci/install-servers, and add the folder that it prints."));
        List<String> command = new ArrayList<>(prefix);
        command.add(executable.toString());
        command.addAll(List.of(arguments.split(" ")));
        Process started = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
        process = started;
        return started;
    }

    private Program once(String ready) throws IOException {
        try {
            Drill.eventually(() -> assertThat(Files.readString(folder.resolve("log"), ISO_8859_1))
                    .contains(ready));
            return this;
        } catch (AssertionError notReady) {
            close();
            throw new IOException("It never said '" + ready + "'", notReady);
        }
    }

    public int port() {
        return port;
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            // Asked nicely, PostgreSQL waits for its clients.
            List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList();
            family.forEach(ProcessHandle::destroy);
            process.onExit().join();
        }
        IoUtils.recursiveDelete(folder);
    }
}
