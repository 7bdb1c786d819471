package dev.aftermath.quarkus.client.kafka;

import dev.aftermath.probe.Probe;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.jspecify.annotations.Nullable;

/** Knows which consumers poll and are not yet members of their groups. By default a broker lets a new group wait for 3 s. */
@Singleton
public class GroupJoins {

    private static final long PATIENCE_SECONDS = 10;

    private final Set<Consumer<?, ?>> joining = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<Consumer<?, ?>> givenUp = Collections.newSetFromMap(new WeakHashMap<>());
    private final ThreadLocal<@Nullable Consumer<?, ?>> polling = new ThreadLocal<>();
    private List<Runnable> listening = List.of();

    /** Comes before Quarkus Messaging starts its consumers. */
    void start(@Observes @Priority(0) StartupEvent event) {
        listening = List.of(
                Probe.KAFKA_POLL.listen((consumer, none) -> {
                    polling.set((Consumer<?, ?>) consumer);
                    look();
                }),
                Probe.KAFKA_FETCH.listen((delegate, none) -> look()),
                Probe.KAFKA_CLOSE.listen((consumer, none) -> note((Consumer<?, ?>) consumer, false)));
    }

    /** Only a consumer's own thread may ask it anything. */
    private void look() {
        Consumer<?, ?> consumer = polling.get();
        if (consumer != null) {
            note(
                    consumer,
                    !consumer.subscription().isEmpty()
                            && consumer.groupMetadata().generationId() <= 0);
        }
    }

    private synchronized void note(Consumer<?, ?> consumer, boolean joins) {
        if (joins && !givenUp.contains(consumer)) {
            joining.add(consumer);
        } else if (joining.remove(consumer)) {
            notifyAll();
        }
    }

    /** A consumer that doesn't get in is waited for only once. */
    synchronized void await() {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        try {
            while (!joining.isEmpty() && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
        givenUp.addAll(joining);
        joining.clear();
    }

    @PreDestroy
    void stop() {
        listening.forEach(Runnable::run);
    }
}
