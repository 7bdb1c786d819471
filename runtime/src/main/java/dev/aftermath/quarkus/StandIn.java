package dev.aftermath.quarkus;

import dev.aftermath.sandbox.Snapshot;
import dev.aftermath.sandbox.Store;
import java.util.List;

/** A bean that runs sandboxes of its own. {@link Sandboxes} speaks for those too. */
public interface StandIn {
    /** Whether one of them answers this target's calls now. */
    boolean covers(String target);

    /** Empties them. */
    void reset();

    List<Store> stores();

    Snapshot snapshot();
}
