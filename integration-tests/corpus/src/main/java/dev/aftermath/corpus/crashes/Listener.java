package dev.aftermath.corpus.crashes;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Holds what a process frees by dying: a port, a thread and a periodic task. Its start-up can also seed a table. */
@Singleton
public class Listener {

    // Set by a test, and kept through a crash as configuration is.
    static final AtomicBoolean SEEDS = new AtomicBoolean();
    private static final AtomicInteger PORT = new AtomicInteger();

    private final Ledger ledger;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private @Nullable ServerSocket socket;
    private String greeting = "hello";

    Listener(Ledger ledger) {
        this.ledger = ledger;
    }

    void start(@Observes StartupEvent start) throws IOException {
        socket = new ServerSocket(PORT.get(), 1, InetAddress.getLoopbackAddress());
        PORT.set(socket.getLocalPort());
        timer.scheduleAtFixedRate(heard::clear, 1, 1, TimeUnit.DAYS);
        if (SEEDS.get()) {
            ledger.update("delete from receipts");
        }
    }

    @PreDestroy
    void stop() throws IOException {
        requireNonNull(socket).close();
    }

    void greetWith(String other) {
        greeting = other;
    }

    void hear(String name) {
        heard.add(greeting + " " + name);
    }

    List<String> heard() {
        return heard;
    }
}
