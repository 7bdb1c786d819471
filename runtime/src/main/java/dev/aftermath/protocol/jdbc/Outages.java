package dev.aftermath.protocol.jdbc;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Injector;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The faults on connections, for a database that no proxy stands before. */
final class Outages {
    private final JdbcTarget target;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();
    private final Set<ArmedFault> begun = new HashSet<>();

    Outages(JdbcTarget target) {
        this.target = target;
    }

    void opened(Session session) {
        sessions.add(session);
    }

    void closed(Session session) {
        sessions.remove(session);
    }

    private List<ArmedFault> armed() {
        Injector injector = JdbcTarget.lacksProxy(target) ? target.activeInjector() : null;
        return injector == null
                ? List.of()
                : injector.armed().stream()
                        .filter(armed -> armed.fault().action() instanceof Action.Outage)
                        .toList();
    }

    /** Lets each new outage act on the connections that are open. */
    synchronized void begin() {
        begun.removeIf(ArmedFault::ended);
        for (ArmedFault fault : armed()) {
            if (begun.add(fault)) {
                sessions.forEach(session -> actOn(session, fault));
            }
        }
    }

    private static void actOn(Session session, ArmedFault fault) {
        switch ((Action.Outage) fault.fault().action()) {
            case UNAVAILABLE, CONNECT_TIMEOUT -> {
                session.outage = fault;
                session.sever();
            }
            case DROPS_CONNECTIONS -> {
                fault.strike(null);
                session.sever();
            }
            case SILENCES_OPEN_CONNECTIONS -> session.outage = fault;
            case REFUSES_NEW_CONNECTIONS -> {}
        }
    }

    /** Returns when a new connection may be opened. */
    void admit() throws SQLException {
        for (ArmedFault fault : armed()) {
            Action.Outage outage = (Action.Outage) fault.fault().action();
            if (outage.barsNewConnections()) {
                fault.strike(null);
                if (outage != Action.Outage.CONNECT_TIMEOUT) {
                    throw target.errors.broken();
                }
                FaultedCall.endOf(fault).join();
            }
        }
    }
}
