package dev.aftermath.quarkus.overload;

import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.RequestHead;
import dev.aftermath.probe.Probe;
import dev.aftermath.trial.PlannedFault;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Records each request for a JDBC connection as a call, for the explorer to pick. A picked one fails at once with
 * Agroal's own error, since waiting out the acquisition timeout would cost each trial seconds.
 */
public final class PoolCalls implements AutoCloseable {
    private static final RequestHead ACQUIRE =
            new RequestHead(PlannedFault.ACQUIRE, "", PlannedFault.ACQUIRE, false, Headers.NONE, 0);

    private final Map<Object, Injector> injectors = new HashMap<>();
    private final Runnable stop;

    PoolCalls(List<Pools> libraries, Recorder recorder) {
        libraries.forEach(library -> library.lenders()
                .forEach((pool, name) ->
                        injectors.put(pool, new Injector(name, recorder, Set.of(PlannedFault.ACQUIRE)))));
        if (injectors.isEmpty()) {
            throw new IllegalStateException(
                    "The explorer has no pool to exhaust: this application has no active JDBC datasource. For a reactive pool, use faults.pool(...).exhausted().");
        }
        stop = Probe.JDBC_POOL.listen((pool, detail) -> {
            Injector injector = injectors.get(pool);
            if (injector != null && !Boolean.TRUE.equals(detail)) {
                acquire(injector);
            }
        });
    }

    private static void acquire(Injector injector) throws SQLException {
        CallRecord call = injector.recorder().history().begin(injector.target(), ACQUIRE);
        try {
            Decision decision = injector.decide(call);
            if (decision != null) {
                decision.fault().strike(call);
                throw new SQLException("Sorry, acquisition timeout!");
            }
            call.markReachedUpstream();
            call.clientAnswered(new CallRecord.ReplyHead(200, Headers.NONE));
        } finally {
            call.finish();
        }
    }

    public Collection<Injector> injectors() {
        return injectors.values();
    }

    @Override
    public void close() {
        stop.run();
    }
}
