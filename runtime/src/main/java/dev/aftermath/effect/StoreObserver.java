package dev.aftermath.effect;

import dev.aftermath.history.CallRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Lets one commit through to a store at a time, and reads the store around it. So each change is known with the call that
 * made it, and through that call with its actor.
 */
public final class StoreObserver implements AutoCloseable {

    // A commit may wait for a lock that the next one would release, so none keeps the others out for longer than this.
    private static final long TURN_MILLIS = 200;
    private static final long PATIENCE_SECONDS = 60;
    private static final String READER = "aftermath-reader";

    private interface Reading {
        void on(EffectSource source) throws Exception;
    }

    private record Turn(CompletableFuture<Void> watched, CompletableFuture<Void> over) {}

    private final Callable<EffectSource> connector;
    private final ExecutorService reader = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(null, task, READER, 0, false);
        thread.setDaemon(true);
        return thread;
    });
    private final Map<CallRecord, Turn> turns = new HashMap<>();
    private CompletableFuture<Void> latest = CompletableFuture.completedFuture(null);

    // These belong to the reader's thread.
    private final Set<CallRecord> watched = new HashSet<>();
    private @Nullable EffectSource source;

    public StoreObserver(Callable<EffectSource> connector) {
        this.connector = connector;
    }

    /** Whether this thread reads a store for Aftermath. */
    public static boolean isReader() {
        return Thread.currentThread().getName().equals(READER);
    }

    /** The call may go to the store when the result completes. */
    public synchronized CompletableFuture<Void> before(CallRecord call) {
        Turn turn = new Turn(latest.thenRunAsync(() -> watch(call), reader), new CompletableFuture<>());
        turn.watched()
                .whenComplete(
                        (done, closed) -> turn.over().completeOnTimeout(null, TURN_MILLIS, TimeUnit.MILLISECONDS));
        latest = turn.over();
        turns.put(call, turn);
        return turn.watched();
    }

    /** The store has answered the call, or never will. Its changes are in the history when the result completes. */
    public synchronized CompletableFuture<Void> after(CallRecord call) {
        Turn turn = turns.remove(call);
        if (turn == null) {
            return CompletableFuture.completedFuture(null);
        }
        return turn.watched()
                .thenRunAsync(() -> read(call), reader)
                .whenComplete((done, closed) -> turn.over().complete(null));
    }

    private void watch(CallRecord call) {
        watched.add(call);
        attempt(call, store -> store.watch(call));
    }

    private void read(CallRecord call) {
        if (watched.remove(call)) {
            attempt(call, store -> store.read(call, watched.isEmpty()));
        }
    }

    private void attempt(CallRecord call, Reading reading) {
        try {
            if (source == null) {
                source = connector.call();
            }
            reading.on(source);
        } catch (Exception | LinkageError failure) {

            watched.add(call);
            watched.forEach(lost -> lost.history().append(EffectSource.unreadable(lost, failure)));
            watched.clear();
            disconnect();
        }
    }

    /** Takes this much off the time to live of these records, and waits for that. */
    public void age(List<RecordChange> records, Duration time) {
        await(() -> {
            if (source != null) {
                source.age(records, time);
            }
            return null;
        });
    }

    /** As {@link EffectSource#hasLockWaiter}. A commit that waits for a lock no longer keeps out the one that would release it. */
    public Optional<Boolean> hasLockWaiter() {
        Optional<Boolean> waits = await(() -> source == null ? Optional.<Boolean>empty() : source.hasLockWaiter())
                .flatMap(told -> told);
        if (waits.orElse(false)) {
            synchronized (this) {
                turns.values().stream()
                        .filter(turn -> turn.watched().isDone())
                        .forEach(turn -> turn.over().complete(null));
            }
        }
        return waits;
    }

    /** Waits until the calls that have been answered have been read. */
    public void catchUp() {
        await(() -> null);
    }

    private <T> Optional<T> await(Callable<@Nullable T> task) {
        try {
            return Optional.ofNullable(reader.submit(task).get(PATIENCE_SECONDS, TimeUnit.SECONDS));
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException | TimeoutException failure) {
            throw new IllegalStateException("A store doesn't answer Aftermath's own connection.", failure);
        }
    }

    private void disconnect() {
        if (source != null) {
            source.close();
            source = null;
        }
    }

    @Override
    public void close() {
        reader.execute(this::disconnect);
        reader.shutdown();
    }
}
