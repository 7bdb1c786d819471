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
        return postgres(false, "scram-sha-256");
    }

    /**
     * Its certificate, {@code server.crt}, is for localhost and store.test. The user shop gets in only with TLS, plain only
     * without, and certified only with {@code client.crt}. Of those users, only shop exists.
     */
    public static Program postgresWithTls() throws IOException {
        return postgres(true, "scram-sha-256");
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
        program.run(user, "initdb", "--no-sync --no-locale -E UTF8 -U shop -A " + logIn + " --pwfile=password -D data");
        if (offersTls) {
            program.setUpTls(user);
        }
        program.launch(
                user,
                "postgres",
                "-D data -F -h 127.0.0.1 --unix_socket_directories= --max_prepared_transactions=4 --ssl=" + offersTls
                        + " -p " + program.port);
        return program.once("ready to accept connections");
    }

    private void setUpTls(List<String> user) throws IOException {
        String certificate = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 ";
        run(
                user,
                "openssl",
                certificate
                        + "-subj /CN=server -addext subjectAltName=DNS:localhost,DNS:store.test -keyout server.key -out server.crt");
        run(user, "openssl", certificate + "-subj /CN=certified -keyout client.key -out client.crt");
        run(user, "openssl", "pkcs8 -topk8 -nocrypt -in client.key -outform DER -out client.pk8");
        for (String name : List.of("server", "client")) {
            run(
                    user,
                    "openssl",
                    "pkcs12 -export -name user -passout pass:%s -in %s.crt -inkey %<s.key -out %<s.p12"
                            .formatted(PASSWORD, name));
        }
        Files.writeString(file("data/postgresql.auto.conf"), """
            ssl_cert_file = '../server.crt'
            ssl_key_file = '../server.key'
            ssl_ca_file = '../client.crt'
            """);
        Files.writeString(file("data/pg_hba.conf"), """
            hostssl   all shop      127.0.0.1/32 scram-sha-256
            hostnossl all plain     127.0.0.1/32 scram-sha-256
            hostssl   all certified 127.0.0.1/32 cert
            """);
    }

    /** It has the user {@code shop}, who may make databases. */
    public static Program mariadb() throws IOException {
        Program program = new Program();
        String options = "--no-defaults --datadir=" + program.folder.resolve("data") + " --user="
                + System.getProperty("user.name")
                + " --innodb-log-file-size=4M --innodb-flush-log-at-trx-commit=0 --skip-name-resolve";
        program.run(List.of(), "mariadb-install-db", options + " --skip-test-db");
        Path users = Files.writeString(
                program.folder.resolve("users.sql"),
                "grant all on *.* to shop@'127.0.0.1' identified by '" + PASSWORD + "';");
        program.launch(
                List.of(),
                "mariadbd",
                options + " --init-file=" + users + " --socket= --bind-address=127.0.0.1 --port=" + program.port);
        return program.once("ready for connections");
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

    private void run(List<String> prefix, String name, String arguments) throws IOException {
        if (launch(prefix, name, arguments).onExit().join().exitValue() != 0) {
            throw new IOException(name + " failed: " + Files.readString(file("log"), ISO_8859_1));
        }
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

    /** A file in its folder. */
    public Path file(String name) {
        return folder.resolve(name);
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
