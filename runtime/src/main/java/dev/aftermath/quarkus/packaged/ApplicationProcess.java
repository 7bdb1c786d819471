package dev.aftermath.quarkus.packaged;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.process.ChildProcess;
import dev.aftermath.wire.Network;
import io.smallrye.common.os.OS;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The lives of the packaged application: one process after another, all at the same address. */
final class ApplicationProcess implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger("dev.aftermath");
    private static final Pattern STARTED =
            Pattern.compile("Quarkus .* started in \\d.*?s\\.(?: Listening on: (.*?)(?:Management.*)?)?\\s*\\R");
    private static final Pattern ADDRESS = Pattern.compile("(https?)://\\S*:(\\d+)");
    private static final long LOOK_EVERY_MILLIS = 10;

    private final Command command;
    private final List<Socket> reservations = new ArrayList<>();
    private List<URI> addresses = List.of();
    private @Nullable ChildProcess life;

    ApplicationProcess(Command command) {
        this.command = command;
    }

    /** Starts a life, in place of any that is running, and returns when it is ready for requests. */
    synchronized void start(Map<String, String> properties) {
        kill();
        Map<String, String> all = new HashMap<>(properties);
        all.putAll(ports());
        try {
            Files.deleteIfExists(command.log());
            Files.createDirectories(command.log().getParent());
            ChildProcess started = ChildProcess.start(command.with(all));
            life = started;
            Thread output = new Thread(() -> showOutput(started), "aftermath-process-" + started.pid());
            output.setDaemon(true);
            output.start();
            addresses = awaitStart(started, output);
        } catch (IOException e) {
            kill();
            throw new UncheckedIOException("Aftermath can't read " + command.log(), e);
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
            throw new CancellationException("It was stopped while the application was starting.");
        }
        release();
    }

    /** Through {@code System.out}, since Maven's test runner talks over the real one. */
    private static void showOutput(ChildProcess process) {
        try {
            process.output().transferTo(System.out);
        } catch (IOException closed) {
            LOG.debug("The application's output has ended", closed);
        }
    }

    private List<URI> awaitStart(ChildProcess process, Thread output) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (process.isAlive()
                && System.nanoTime() - start < command.startWithin().toNanos()) {
            Matcher line = STARTED.matcher(
                    Files.exists(command.log()) ? new String(Files.readAllBytes(command.log()), UTF_8) : "");
            if (line.find()) {
                return ADDRESS.matcher(String.valueOf(line.group(1)))
                        .results()
                        .map(found -> URI.create(found.group(1) + "://localhost:" + found.group(2)))
                        .toList();
            }
            Thread.sleep(LOOK_EVERY_MILLIS);
        }
        boolean slow = process.isAlive();
        int code = process.kill();
        output.join(command.stopWithin().toMillis());
        throw new IllegalStateException(
                slow
                        ? "The application didn't log its start to " + command.log() + " within "
                                + command.startWithin().toSeconds()
                                + " s. Raise quarkus.test.wait-time, and keep quarkus.log.file.level at INFO."
                        : "The application ended with exit code " + code
                                + " before it had started. Its output is above.");
    }

    /** Keeps other programs off a port between two lives. Only Linux lets the next one listen there meanwhile. */
    private void reserve(URI address) {
        Socket holder = new Socket();
        reservations.add(holder);
        try {
            holder.setReuseAddress(true);
            holder.bind(new InetSocketAddress(Network.LOOPBACK, address.getPort()));
        } catch (IOException taken) {
            LOG.debugf(taken, "Nothing holds port %d", address.getPort());
        }
    }

    private void release() {
        for (Socket holder : reservations) {
            try {
                holder.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        reservations.clear();
    }

    /** Where it listens: first for HTTP, then for HTTPS. */
    synchronized List<URI> addresses() {
        return addresses;
    }

    /** The properties that give a life the ports of the first. */
    synchronized Map<String, String> ports() {
        Map<String, String> ports = new HashMap<>();
        addresses.forEach(address -> ports.put(
                address.getScheme().equals("https") ? "quarkus.http.ssl-port" : "quarkus.http.port",
                Integer.toString(address.getPort())));
        return ports;
    }

    synchronized boolean isAlive() {
        return life != null && life.isAlive();
    }

    /** Sends SIGKILL, and returns when the process is gone. */
    synchronized void kill() {
        if (life != null) {
            life.kill();
            life = null;
            if (OS.current() == OS.LINUX) {
                addresses.forEach(this::reserve);
            }
        }
    }

    /** Lets the last life shut down in its own way. */
    @Override
    public synchronized void close() {
        release();
        if (life != null) {
            life.stop(command.stopWithin());
            life = null;
        }
    }
}
