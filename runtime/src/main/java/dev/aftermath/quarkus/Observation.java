package dev.aftermath.quarkus;

import dev.aftermath.effect.StoreObserver;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.History;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Has the stores read while anybody asks for effects, and adds to a history those that can only be inferred. */
@Singleton
public class Observation {

    private final Targets targets;
    private final Sandboxes sandboxes;
    private int askers;
    private Runnable stopListening = () -> {};

    public Observation(Targets targets, Sandboxes sandboxes) {
        this.targets = targets;
        this.sandboxes = sandboxes;
    }

    /** Reads the stores around each commit, until the result is run. */
    public synchronized Runnable start() {
        if (askers++ == 0) {
            stopListening = targets.onAdded(target -> observe(target, true));
            targets.all().forEach(target -> observe(target, true));
            History history = targets.recorder().history();
            history.calls().stream()
                    .filter(call -> !call.head().commit().scope().isEmpty())
                    .map(CallRecord::target)
                    .distinct()
                    .forEach(target -> history.append(
                            new Unseen(target, target, 0, "it was written before anything asked for effects")));
        }
        return this::stop;
    }

    private synchronized void stop() {
        if (--askers == 0) {
            stopListening.run();
            targets.all().forEach(target -> observe(target, false));
        }
    }

    private static void observe(ProxiedTarget target, boolean on) {
        target.observeStore(on);
        if (target instanceof JdbcTarget database) {
            database.observeRows(on);
        }
    }

    /** Waits until every commit that has been answered has been read. */
    public void catchUp() {
        targets.proxied().forEach(target -> target.proxy().store().observers().forEach(StoreObserver::catchUp));
    }

    public List<Entry> withInferredEffects(List<Entry> history) {
        Set<String> written = new HashSet<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Acknowledged write) {
                written.add(write.call().target());
            }
        }
        List<Entry> entries = history;
        for (String target : written) {
            entries = sandboxes.covers(target)
                    ? entries
                    : targets.semantics(target).withInferredEffects(target, entries);
        }
        return entries;
    }
}
