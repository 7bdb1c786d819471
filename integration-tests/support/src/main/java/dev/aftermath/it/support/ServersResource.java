package dev.aftermath.it.support;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** A test resource that stops whatever it started, also when a later server fails to start. */
public abstract class ServersResource implements QuarkusTestResourceLifecycleManager {
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    /** Gives the properties that say where the servers are. */
    protected abstract Map<String, String> startServers() throws Exception;

    protected final <T extends AutoCloseable> T own(T server) {
        started.push(server);
        return server;
    }

    @Override
    public final Map<String, String> start() {
        try {
            return startServers();
        } catch (Exception e) {
            stop();
            throw new IllegalStateException("A server didn't start: " + e.getMessage(), e);
        }
    }

    @Override
    public final void stop() {
        try {
            while (!started.isEmpty()) {
                started.pop().close();
            }
        } catch (Exception e) {
            throw new IllegalStateException("A server didn't stop.", e);
        }
    }
}
