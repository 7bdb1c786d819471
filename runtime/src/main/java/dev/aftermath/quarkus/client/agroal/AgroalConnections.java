package dev.aftermath.quarkus.client.agroal;

import dev.aftermath.probe.Probe;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import io.agroal.api.transaction.TransactionAware;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.sql.XAConnection;

/** Puts a datasource's {@link JdbcTarget} between its pool and its driver. A pool that the application builds itself has none. */
public final class AgroalConnections {
    // Quarkus makes the pool's connection factory within the method that knows the datasource's name.
    private static final ThreadLocal<String> BEING_CREATED = new ThreadLocal<>();
    private static final Map<Object, String> NAMES = Collections.synchronizedMap(new WeakHashMap<>());

    static {
        Probe.JDBC_DATASOURCE.listen((name, none) -> BEING_CREATED.set(name.toString()));
        Probe.JDBC_FACTORY.listen((configuration, none) -> {
            NAMES.putIfAbsent(configuration, BEING_CREATED.get());
            BEING_CREATED.remove();
        });
        // Agroal knows a broken connection by its exception, and has no such rule for H2 or SQLite.
        Probe.JDBC_RETURN.listen((handler, connection) -> {
            if (connection != null && JdbcTarget.isBroken(connection)) {
                ((TransactionAware) handler).setFlushOnly();
            }
        });
    }

    private AgroalConnections() {}

    /** Makes sure that it listens before the first datasource is made. */
    public static void install() {
        BEING_CREATED.remove();
    }

    /** Agroal's connection factory calls this for each new connection. */
    public static XAConnection connect(JdbcTarget.Opener factory, Object configuration) throws SQLException {
        String name = NAMES.get(configuration);
        // Of a URL with several hosts, the first one's target has the calls.
        List<ProxiedTarget> targets =
                name == null ? List.of() : Targets.current().named("datasource:" + name + ":jdbc");
        return !targets.isEmpty() && targets.get(0) instanceof JdbcTarget target
                ? target.connect(factory)
                : factory.openDriverConnection();
    }
}
