package dev.aftermath.fault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Recorder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The faults that are armed on one target, and the matcher that every engine asks about each call. */
public final class Injector {

    private final String target;
    private final Recorder recorder;
    private final Set<String> operations;

    // By the names of their body fields and then the values, so that 10,000 faults cost a call no more than one does.
    private final Map<List<String>, Map<List<String>, List<ArmedFault>>> armed = new HashMap<>();
    private final AtomicLong armedSoFar = new AtomicLong();
    private volatile boolean idle = true;
    private volatile boolean readsBodies;
    private volatile @Nullable ReplyGate gate;
    private volatile @Nullable Planner planner;

    /** Takes the operations that the target's client declares, if any are known. */
    public Injector(String target, Recorder recorder, Set<String> operations) {
        this.target = target;
        this.recorder = recorder;
        this.operations = operations;
    }

    public String target() {
        return target;
    }

    public Recorder recorder() {
        return recorder;
    }

    public Set<String> operations() {
        return operations;
    }

    /** Arms a fault behind those already here, for the calls that begin from now on. */
    public ArmedFault arm(Fault fault, @Nullable String label) {
        return arm(fault, label, new Strikes());
    }

    public synchronized ArmedFault arm(Fault fault, @Nullable String label, Strikes strikes) {
        ArmedFault added = new ArmedFault(this, armedSoFar.getAndIncrement(), fault, label, strikes);
        Map<String, String> fields = fault.selector().fields();
        armed.computeIfAbsent(List.copyOf(fields.keySet()), names -> new HashMap<>())
                .computeIfAbsent(List.copyOf(fields.values()), values -> new ArrayList<>())
                .add(added);
        summarize();
        return added;
    }

    synchronized void remove(ArmedFault fault) {
        Map<String, String> fields = fault.fault().selector().fields();
        armed.computeIfPresent(List.copyOf(fields.keySet()), (names, byValues) -> {
            byValues.computeIfPresent(
                    List.copyOf(fields.values()),
                    (values, faults) -> faults.remove(fault) && faults.isEmpty() ? null : faults);
            return byValues.isEmpty() ? null : byValues;
        });
        summarize();
    }

    private void summarize() {
        idle = armed.isEmpty();
        readsBodies = armed.size() > (armed.containsKey(List.<String>of()) ? 1 : 0);
    }

    /** The faults that haven't ended, in the order they were armed. */
    public synchronized List<ArmedFault> armed() {
        return armed.values().stream()
                .flatMap(byValues -> byValues.values().stream())
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(ArmedFault::order))
                .toList();
    }

    /** Whether {@link #decide} must wait for a request's whole body. */
    public boolean readsBodies() {
        return readsBodies || planner != null;
    }

    /**
     * Asks once per call. Every matching fault counts it. A rate limit whose window is open wins, and otherwise the
     * first fault that picks it.
     */
    public @Nullable Decision decide(CallRecord call) {
        return decide(call, generation(), () -> Planner.Arrival.IN_PROCESS);
    }

    /** As {@link #decide(CallRecord)}, for a call on a connection that was opened at the {@link #generation} {@code connectedAt}. */
    public @Nullable Decision decide(CallRecord call, long connectedAt, Supplier<Planner.Arrival> arrival) {
        return decide(call, connectedAt, arrival, fault -> true);
    }

    /** The same, for an engine that carries out only some of the armed faults, and leaves the others to another. */
    public @Nullable Decision decide(
            CallRecord call, long connectedAt, Supplier<Planner.Arrival> arrival, Predicate<Fault> carriedOut) {
        Planner asked = planner;
        Decision planned = asked == null ? null : asked.decide(this, call, arrival.get());
        return planned != null ? planned : match(call, connectedAt, carriedOut);
    }

    private @Nullable Decision match(CallRecord call, long connectedAt, Predicate<Fault> carriedOut) {
        if (idle) {
            return null;
        }
        ArmedFault limiting = null;
        ArmedFault picking = null;
        synchronized (this) {
            for (ArmedFault fault : matching(call, connectedAt)) {
                if (!carriedOut.test(fault.fault())) {
                    continue;
                }
                if (fault.count(call) && picking == null) {
                    picking = fault;
                }
                if (fault.windowOpenAt(call.tick()) && limiting == null) {
                    limiting = fault;
                }
            }
            ArmedFault winner = limiting != null ? limiting : picking;
            return winner == null ? null : new Decision(winner, winner.actionAt(call.tick()));
        }
    }

    /** Grows with each fault that is armed, so that it dates a connection, and a long call can tell cheaply when to ask {@link #join}. */
    public long generation() {
        return armedSoFar.get();
    }

    /**
     * Finds a fault, armed since {@code generation}, for a call that is already under way. Only one that acts on the
     * bytes of whole connections joins a call. An {@code endless} one, which is a whole connection, also takes counts.
     */
    public synchronized @Nullable Decision join(CallRecord call, long connectedAt, long generation, boolean endless) {
        for (ArmedFault armedFault : matching(call, connectedAt)) {
            Fault fault = armedFault.fault();
            boolean onBytes = fault.action() instanceof Action.Interruption || fault.action() instanceof Action.Shaping;
            if (armedFault.order() >= generation
                    && onBytes
                    && !fault.needsStreams()
                    && (endless || fault.selector().picksWholeConnections())
                    && armedFault.count(call)) {
                return new Decision(armedFault, fault.action());
            }
        }
        return null;
    }

    private List<ArmedFault> matching(CallRecord call, long connectedAt) {
        JsonNode body = readsBodies ? call.requestBody().json() : MissingNode.getInstance();
        List<ArmedFault> matching = new ArrayList<>();
        armed.forEach((names, byValues) -> {
            List<String> values =
                    names.stream().map(name -> body.path(name).asText()).toList();
            matching.addAll(byValues.getOrDefault(values, List.of()));
        });
        matching.removeIf(fault -> !fault.concerns(call) || !fault.reaches(connectedAt));
        matching.sort(Comparator.comparingLong(ArmedFault::order));
        return matching;
    }

    /** Lets a planner see each call before the armed faults do. */
    public void planner(@Nullable Planner planner) {
        this.planner = planner;
    }

    /** Whether no fault, planner or gate has a say in calls. */
    public boolean isIdle() {
        return idle && planner == null && gate == null;
    }

    public boolean isPlanned() {
        return planner != null;
    }

    /** A fault that matches no call by itself, for a planner to decide on. */
    public synchronized ArmedFault reserve(Fault fault, String label) {
        return new ArmedFault(this, armedSoFar.getAndIncrement(), fault, label, new Strikes());
    }

    public @Nullable ReplyGate gate() {
        return gate;
    }

    public void gate(@Nullable ReplyGate gate) {
        this.gate = gate;
    }
}
