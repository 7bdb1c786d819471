package dev.aftermath.dev;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.fault.Verdict;
import dev.aftermath.quarkus.FaultsBean;
import dev.aftermath.quarkus.overload.Overloads;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The faults that a person or an agent has applied. An agent's expires unless it is renewed, as the agent may be gone. */
@Singleton
class DevFaultService {

    /**
     * A fault as it is shown.
     *
     * @param outcome {@code waiting} while it is open and hasn't struck, and otherwise the guard's
     * @param secondsLeft until it expires, or null where it doesn't
     */
    record FaultView(
            int id,
            String target,
            String fault,
            boolean open,
            int strikes,
            String outcome,
            String verdict,
            @Nullable Long secondsLeft) {}

    private static final int ENDED_KEPT = 200;

    private final FaultsBean faults;
    private final Overloads overloads;
    private final Duration lease;
    private final ScheduledThreadPoolExecutor expiries =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "aftermath-expiry"));
    private final Map<Integer, Applied> applied = new LinkedHashMap<>();
    private int lastId;

    DevFaultService(FaultsBean faults, Overloads overloads, AftermathRuntimeConfig config) {
        this.faults = faults;
        this.overloads = overloads;
        lease = config.agentLease();
        expiries.setRemoveOnCancelPolicy(true);
    }

    synchronized FaultView apply(String target, String text) {
        Fault fault = Fault.parse(text);
        FaultWindow window;
        if (fault.action() == Action.Overload.EXHAUSTS_POOL) {
            window = (FaultWindow) faults.pool(target).exhausted();
        } else if (fault.action() instanceof Action.Overload) {
            throw new IllegalArgumentException("'" + fault.action().word()
                    + "' is for tests only, since it could stall the Dev UI itself. Of the overload faults, exhausts-pool works here, on: "
                    + String.join(", ", overloads.poolNames()) + ".");
        } else {
            window = (target.equals("all") ? faults.all() : faults.target(target)).apply(fault);
        }
        Applied entry = new Applied(++lastId, window);
        applied.put(entry.id, entry);
        if (applied.size() > ENDED_KEPT) {
            applied.values().stream()
                    .filter(old -> !old.window.isOpen())
                    .findFirst()
                    .ifPresent(old -> applied.remove(old.id));
        }
        return entry.view();
    }

    synchronized FaultView lease(String target, String text) {
        return startLease(find(apply(target, text).id()));
    }

    synchronized FaultView renew(int id) {
        Applied entry = find(id);
        if (entry.expiry == null) {
            throw new IllegalArgumentException("Fault " + id
                    + (entry.window.isOpen()
                            ? " was applied by hand, and doesn't expire."
                            : " has ended. Apply it again."));
        }
        entry.expiry.cancel(false);
        return startLease(entry);
    }

    private FaultView startLease(Applied entry) {
        entry.expiry = expiries.schedule(() -> end(entry.id), lease.toMillis(), TimeUnit.MILLISECONDS);
        return entry.view();
    }

    /** Outside the lock, since ending a late delivery waits for the upstream. */
    FaultView end(int id) {
        Applied entry = find(id);
        try {
            entry.window.close();
        } catch (AssertionError unanswered) {
            throw new IllegalStateException(unanswered.getMessage(), unanswered);
        } finally {
            settle(entry);
        }
        return view(entry);
    }

    private synchronized void settle(Applied entry) {
        if (entry.expiry != null) {
            entry.expiry.cancel(false);
            entry.expiry = null;
        }
        // The guard's words describe the traffic so far, so they are kept as they are now.
        entry.verdict = Objects.requireNonNullElseGet(entry.verdict, entry.window::verdict);
    }

    /** Ends every open fault. One that fails to end stops no other. */
    List<FaultView> heal() {
        List<FaultView> ended = new ArrayList<>();
        RuntimeException failure = null;
        for (FaultView open : open()) {
            try {
                ended.add(end(open.id()));
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return ended;
    }

    /** Oldest first. */
    synchronized List<FaultView> all() {
        return applied.values().stream().map(Applied::view).toList();
    }

    synchronized List<FaultView> open() {
        return applied.values().stream()
                .filter(entry -> entry.window.isOpen())
                .map(Applied::view)
                .toList();
    }

    private synchronized FaultView view(Applied entry) {
        return entry.view();
    }

    private synchronized Applied find(int id) {
        Applied entry = applied.get(id);
        if (entry == null) {
            throw new IllegalArgumentException("There is no fault " + id + ". The open ones are: "
                    + open().stream().map(FaultView::id).toList() + ".");
        }
        return entry;
    }

    /** A live reload must get back the connections that a pool fault holds. */
    @PreDestroy
    synchronized void stop() {
        expiries.shutdownNow();
        applied.values().stream()
                .filter(entry -> entry.window.isOpen())
                .forEach(entry -> entry.window.applied().end());
    }

    private static final class Applied {

        private final int id;
        private final FaultWindow window;
        private @Nullable ScheduledFuture<?> expiry;
        private @Nullable Verdict verdict;

        Applied(int id, FaultWindow window) {
            this.id = id;
            this.window = window;
        }

        FaultView view() {
            boolean waiting = verdict == null && window.strikes() == 0;
            Verdict judged = waiting ? null : Objects.requireNonNullElseGet(verdict, window::verdict);
            return new FaultView(
                    id,
                    window.applied().subject(),
                    window.applied().fault(),
                    window.isOpen(),
                    window.strikes(),
                    judged == null ? "waiting" : judged.outcome().name().toLowerCase(Locale.ROOT),
                    judged == null ? "It has not struck yet." : judged.message(),
                    expiry == null ? null : Math.max(0, expiry.getDelay(TimeUnit.SECONDS)));
        }
    }
}
