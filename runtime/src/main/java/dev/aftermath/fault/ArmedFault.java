package dev.aftermath.fault;

import dev.aftermath.history.CallFilter;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Event;
import dev.aftermath.history.History;
import dev.aftermath.redact.Secrets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A fault on one target, from when it is armed until it ends, with what it has met on the way. */
public final class ArmedFault {

    /** Lets go of something that the fault held. */
    public interface Release {
        CompletionStage<?> letGo();
    }

    private final Injector injector;
    private final long order;
    private final @Nullable String label;
    private final CallFilter filter;
    private final Strikes strikes;
    private final Set<Release> releases = new LinkedHashSet<>();
    private volatile Fault fault;
    private volatile boolean ended;
    private volatile boolean sparedNewConnection;
    private long matches;
    private long picks;
    private long windowEnd = Long.MIN_VALUE;

    ArmedFault(Injector injector, long order, Fault fault, @Nullable String label, Strikes strikes) {
        this.injector = injector;
        this.order = order;
        this.fault = fault;
        this.label = label;
        this.strikes = strikes;
        this.filter = new CallFilter(fault.selector().operation(), injector.operations());
    }

    public Fault fault() {
        return fault;
    }

    /** Its author's name for it, or else its text form, less what may hold credentials: a made-up reply's headers and body, and the values in a path. */
    public String label() {
        return label != null
                ? label
                : new Fault(shown(fault.selector()), fault.moment(), brief(fault.action())).toString();
    }

    private Selector shown(Selector selector) {
        String operation = selector.operation();
        return operation == null || injector.operations().contains(operation)
                ? selector
                : selector.operation(Secrets.typedOperation(operation));
    }

    private static Action brief(Action action) {
        return action instanceof Action.RespondsWith responds
                ? new Action.RespondsWith(new SyntheticReply(responds.reply().status()), responds.commits())
                : action;
    }

    public int strikes() {
        return strikes.count();
    }

    /** How many calls its selector has matched. */
    public synchronized long matches() {
        return matches;
    }

    /** How many of the matches its counts have picked. A picked call is struck only if it gets to the fault's moment. */
    public synchronized long picks() {
        return picks;
    }

    public boolean ended() {
        return ended;
    }

    /** Changes the action for the calls to come. */
    public void refine(Action action) {
        fault = new Fault(fault.selector(), fault.moment(), action);
    }

    /** Records that the fault took effect, on a call or on a connection. */
    public void strike(@Nullable CallRecord call) {
        History history = call == null ? injector.recorder().history() : call.history();
        history.append(new Event.Struck(
                injector.target(),
                call,
                label(),
                new Fault(Selector.ALL, fault.moment(), brief(fault.action())).toString()));
        strikes.add();
    }

    /**
     * Runs {@code release} when the fault ends, or now if it has. Ending waits for the stage that it returns.
     *
     * @return what takes the release back, for when there is nothing left to let go
     */
    public Runnable whenEnding(Release release) {
        synchronized (this) {
            if (!ended) {
                releases.add(release);
                return () -> forget(release);
            }
        }
        release.letGo();
        return () -> {};
    }

    private synchronized void forget(Release release) {
        releases.remove(release);
    }

    /** Spares all calls from now on, and lets go of what it holds in the order that it took it. The result completes when that is done. */
    public CompletableFuture<Void> end() {
        injector.remove(this);
        List<Release> held;
        synchronized (this) {
            ended = true;
            held = List.copyOf(releases);
            releases.clear();
        }
        return CompletableFuture.allOf(held.stream()
                .map(release -> release.letGo().toCompletableFuture())
                .toArray(CompletableFuture<?>[]::new));
    }

    long order() {
        return order;
    }

    /** Whether the selector matches, its body fields and counts apart. */
    boolean concerns(CallRecord call) {
        return !(fault.action() instanceof Action.Outage)
                && (call.head().write() || !fault.selector().writesOnly())
                && filter.test(call);
    }

    /** Whether it is for a connection that was opened at this {@link Injector#generation}. Asked about a call that it concerns. */
    boolean reaches(long connectedAt) {
        boolean spares = fault.selector().openConnectionsOnly() && connectedAt > order;
        if (spares) {
            sparedNewConnection = true;
        }
        return !spares;
    }

    /** Whether a call would have matched, had its connection been open when the fault was armed. */
    boolean sparedNewConnection() {
        return sparedNewConnection;
    }

    /** Counts a call that it concerns, and tells whether it picks it. */
    synchronized boolean count(CallRecord call) {
        boolean picked = fault.selector().picks(++matches)
                && call.tick() <= fault.selector().through();
        picks += picked ? 1 : 0;
        return picked;
    }

    synchronized boolean windowOpenAt(long tick) {
        return tick < windowEnd;
    }

    /** What to do to a call at this tick. A rate limit opens its window here, and becomes the 429 that says how long it lasts. */
    synchronized Action actionAt(long tick) {
        if (!(fault.action() instanceof Action.RateLimits limit)) {
            return fault.action();
        }
        if (!windowOpenAt(tick)) {
            windowEnd = tick + limit.ticks();
        }
        return new Action.RespondsWith(
                new SyntheticReply(429).withHeader("Retry-After", Long.toString(windowEnd - tick)), false);
    }
}
