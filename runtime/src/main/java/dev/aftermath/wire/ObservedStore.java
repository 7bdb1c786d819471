package dev.aftermath.wire;

import dev.aftermath.effect.StoreObserver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Whether anybody asks for what a proxy's store holds. While nobody does, Aftermath has no connection of its own to it. */
public final class ObservedStore {

    private final Protocol protocol;
    private final Map<Route, Optional<StoreObserver>> observers = new ConcurrentHashMap<>();
    private volatile boolean observed;

    ObservedStore(Protocol protocol) {
        this.protocol = protocol;
    }

    public boolean isObserved() {
        return observed;
    }

    synchronized void observe(boolean on) {
        observed = on;
        if (!on) {
            observers().forEach(StoreObserver::close);
            observers.clear();
        }
    }

    /** Null where nobody asks, or where the changes are on the wire. */
    @Nullable
    StoreObserver observer(@Nullable Route server) {
        if (!observed || server == null) {
            return null;
        }
        synchronized (this) {
            return observed
                    ? observers
                            .computeIfAbsent(
                                    server,
                                    first -> protocol.effectSource(server).map(StoreObserver::new))
                            .orElse(null)
                    : null;
        }
    }

    /** One for each server that has been written to. */
    public List<StoreObserver> observers() {
        return observers.values().stream().flatMap(Optional::stream).toList();
    }
}
