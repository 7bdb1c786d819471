package dev.aftermath.probe;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A kind of thing that hooked code is about to do. It calls {@link #accept} on its own thread. */
public enum Probe implements BiConsumer<Object, Object> {
    /** The subject is the Agroal pool's configuration. */
    JDBC_POOL,
    /** The subject is Vert.x's {@code SqlConnectionPool}. */
    REACTIVE_POOL,
    /** The subject is the {@code EnhancedQueueExecutor}. */
    WORKER_POOL,
    /** The subject is the host name. */
    LOOKUP,
    /** The subject is a file's name, its path or its channel. When it is being opened, the detail is the set of options. */
    FILE_WRITE;

    @FunctionalInterface
    public interface Listener {
        /** What it throws, the hooked method throws. */
        void before(Object subject, @Nullable Object detail) throws Exception;
    }

    @SuppressWarnings("ImmutableEnumChecker") // Hooked code can reach nothing but a static.
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    /** Listens until the result is run. */
    public Runnable listen(Listener listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    @Override
    public void accept(@Nullable Object subject, @Nullable Object detail) {
        if (subject == null || listeners.isEmpty()) {
            return;
        }
        try {
            for (Listener listener : listeners) {
                listener.before(subject, detail);
            }
        } catch (Exception e) {
            Probe.<RuntimeException>rethrow(e);
        }
    }

    @SuppressWarnings("unchecked")
    private static <E extends Exception> void rethrow(Exception checked) throws E {
        throw (E) checked;
    }
}
