package dev.aftermath.protocol.jdbc;

import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.Recorder;
import dev.aftermath.protocol.sql.Drivers;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.ProxiedTarget;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import javax.sql.XAConnection;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A datasource whose calls are cut at its JDBC connections. Faults are armed at its proxy, as for any target. Where no
 * traffic goes through that, it starts only once there is a fault or an exploration.
 */
public class JdbcTarget extends ProxiedTarget {
    /** Opens one of the driver's connections, as the pool does. */
    public interface Opener {
        XAConnection openDriverConnection() throws SQLException;
    }

    private static final int MAX_QUERIES = 2000;
    private static final int MAX_CACHED_LENGTH = 10_000;

    final Database database;
    final DriverErrors errors;
    final Recorder recorder;
    final Outages outages = new Outages(this);

    private final JdbcProtocol protocol;
    private final Map<String, Query> queries = new ConcurrentHashMap<>();
    private final Queue<DriverConnection> spare = new ConcurrentLinkedQueue<>();

    private volatile @Nullable RowObserver observer;
    private volatile @Nullable Connection keeper;

    public JdbcTarget(String name, String origin, Database database, Supplier<Network> network, Recorder recorder) {
        super(name, origin, new JdbcProtocol(), network, recorder);
        this.database = database;
        this.recorder = recorder;
        protocol = (JdbcProtocol) protocol();
        errors = new DriverErrors(database.dialect());
    }

    /** Whether a target is a database that no proxy stands before. */
    public static boolean lacksProxy(ProxiedTarget target) {
        return target instanceof JdbcTarget jdbc && jdbc.protocol.whyNoProxy != null;
    }

    /** Says that no proxy stands before it, so that its JDBC connections take the faults on connections too. */
    public final void withoutProxy(String why) {
        protocol.whyNoProxy = why;
        observeAttempts();
    }

    /** Gives the pool a new connection. */
    public final XAConnection connect(Opener opener) throws SQLException {
        outages.admit();
        for (DriverConnection kept; (kept = spare.poll()) != null; kept.discard()) {
            if (kept.isValid()) {
                return new PooledSession(new Session(this, kept));
            }
        }
        PooledSession opened = new PooledSession(new Session(this, DriverConnection.of(opener.openDriverConnection())));
        if (keeper == null && !lacksProxy(this) && Database.endsWithItsConnections(database.url())) {
            keepAlive();
        }
        return opened;
    }

    /** A fault at the proxy may end all of the pool's connections, so one goes past it. Its thread has no actor. */
    private void keepAlive() {
        keeper = CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                return database.connector().call();
                            } catch (Exception refused) {
                                Logger.getLogger(JdbcTarget.class).debug("Nothing keeps " + name() + " alive", refused);
                                return null;
                            }
                        },
                        task -> new Thread(null, task, "aftermath-keeper", 0, false).start())
                .join();
    }

    /** Whether this is a connection of {@link #connect}'s that a fault has broken. */
    public static boolean isBroken(Object connection) {
        return connection instanceof Proxy
                && Proxy.getInvocationHandler(connection) instanceof ConnectionHandler handler
                && handler.session.isBroken();
    }

    /** Takes the driver's connection under one that was broken. A database in memory may end with it, so there it is used again. */
    final void retire(DriverConnection connection, DriverConnection.Settings asOpened) {
        if (database.isInMemory()) {
            connection.restore(asOpened);
            spare.add(connection);
        } else {
            connection.discard();
        }
    }

    /** Closes the connections that only kept a database in memory alive. */
    public final void closeSpareConnections() {
        Optional.ofNullable(keeper).ifPresent(Drivers::close);
        for (DriverConnection kept; (kept = spare.poll()) != null; ) {
            kept.discard();
        }
    }

    /** Says whether somebody asks for its rows. */
    public final synchronized void observeRows(boolean on) {
        RowObserver before = observer;
        if (on && before == null) {
            // The explorer's planner is asked through the proxy's injector.
            proxy();
            observer = database.hasSnapshotReads() ? new SeparateReader(database) : new InlineReader(database);
        } else if (!on && before != null) {
            observer = null;
            before.close();
        }
    }

    final @Nullable RowObserver observer() {
        return observer;
    }

    /** Null while no fault, planner or gate can have a say in a call. */
    final @Nullable Injector activeInjector() {
        return startedProxy().isEmpty() || injector().isIdle() ? null : injector();
    }

    final boolean actsOnCalls(Fault fault) {
        return protocol.actsOnCalls(fault);
    }

    final Query query(String sql) {
        Query query = queries.get(sql);
        if (query == null) {
            query = Query.parse(name(), sql, database.dialect().syntax);
            if (queries.size() >= MAX_QUERIES) {
                queries.clear();
            }
            if (sql.length() <= MAX_CACHED_LENGTH) {
                queries.put(sql, query);
            }
        }
        return query;
    }

    @Override
    public final void settle() {
        super.settle();
        outages.begin();
    }
}
