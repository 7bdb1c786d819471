package dev.aftermath.probe;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A kind of thing that hooked code is about to do. It calls {@link #accept} on its own thread. */
public enum Probe implements BiConsumer<Object, Object> {
    /** The subject is the Agroal pool's configuration. The detail is true for a health check that opens a connection of its own. */
    JDBC_POOL,
    /** The subject is the name of the datasource that Quarkus is about to make. */
    JDBC_DATASOURCE,
    /** The subject is the configuration of a connection factory that Agroal is making. */
    JDBC_FACTORY,
    /** A connection, which is the detail, comes back to its pool. The subject is its {@code TransactionAware}. */
    JDBC_RETURN,
    /** The subject is the SQL that one of Agroal's connections is about to prepare or run. */
    JDBC_STATEMENT,
    /** The subject is the executor on which Agroal is about to flush a pool. */
    JDBC_FLUSH,
    /** The subject is Vert.x's {@code SqlConnectionPool}. */
    REACTIVE_POOL,
    /** A call is about to pass a circuit breaker of SmallRye Fault Tolerance, which is the subject. */
    BREAKER,
    /** The subject is the {@code EnhancedQueueExecutor}. */
    WORKER_POOL,
    /** The subject is the host name. */
    LOOKUP,
    /** The subject is the remote socket address, or else the remote host's address and the detail its port. */
    CONNECT,
    /** As {@link #CONNECT}, for a socket that is connected. For a channel, the detail is whether it has read a reset. */
    SOCKET_WRITE,
    /** The subject is the driver's description of its cluster, whose text has each server's address. */
    MONGO_OPERATION,
    /** A producer or an admin client has work. The subject is its cluster or a broker, whose text has each address. */
    KAFKA_OPERATION,
    /** A Kafka consumer, which is the subject, is about to poll. */
    KAFKA_POLL,
    /** That poll is about to fetch, or to wait for a fetch, as it does again after each empty one. */
    KAFKA_FETCH,
    /** That poll is about to return records, which are the subject. */
    KAFKA_RECORDS,
    /** A Kafka consumer, which is the subject, is about to close. */
    KAFKA_CLOSE,
    /** Quarkus Messaging makes a message of a record, which is the subject. */
    KAFKA_MESSAGE,
    /** The message of a record, which is the subject, is being acknowledged. */
    KAFKA_ACK,
    /** Quarkus's scheduler looks at a job's trigger, which is the subject. */
    TRIGGER,
    /** A claim is being made from a status, which is the subject. */
    CLAIM_STATUS,
    /** The subject is a task that is being handed to another thread. */
    TASK_SUBMIT,
    /** The subject is the task that this thread is about to run. */
    TASK_RUN,
    /** The task that this thread ran has ended. */
    TASK_END,
    /** This thread is about to run a task, which is the subject, in the middle of other work. */
    TASK_INTERRUPT,
    /** That task has ended, and the other work goes on. */
    TASK_RESUME,
    /** A Netty channel is about to write. The subject is a context of its pipeline. Where it is to connect, the detail is the address. */
    CHANNEL_SEND,
    /** An event loop turns to a Netty channel, which is the subject. */
    CHANNEL_EVENT,
    /** As {@link #CONNECT}, for a socket of the JDK that is about to connect or to write. */
    SOCKET_DIAL,
    /** The subject is a {@code SocketChannel} that is about to connect or to write, or the local port of any other socket. */
    SOCKET_SEND,
    /** A request is about to go out on a pooled {@code SocketChannel}, which is the subject. Another thread may write it. */
    SOCKET_BORROW,
    /** The subject is a file's name, its path or its channel. When it is being opened, the detail is the set of options. */
    FILE_WRITE;

    @FunctionalInterface
    public interface Listener {
        /** What it throws, the hooked method throws. */
        void before(Object subject, @Nullable Object detail) throws Exception;
    }

    @FunctionalInterface
    public interface Action<E extends Exception> {
        void run() throws E;
    }

    @SuppressWarnings("ImmutableEnumChecker") // Hooked code can reach nothing but a static.
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    /** Listens until the result is run. */
    public Runnable listen(Listener listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Runs an action, and gives the subject that this probe last heard of on this thread meanwhile. */
    public <E extends Exception> Optional<Object> heardDuring(Action<E> action) throws E {
        Thread self = Thread.currentThread();
        AtomicReference<Object> heard = new AtomicReference<>();
        Runnable stop = listen((subject, detail) -> {
            if (Thread.currentThread().equals(self)) {
                heard.set(subject);
            }
        });
        try {
            action.run();
        } finally {
            stop.run();
        }
        return Optional.ofNullable(heard.get());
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
