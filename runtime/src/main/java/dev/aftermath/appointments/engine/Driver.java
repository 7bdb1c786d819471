package dev.aftermath.appointments.engine;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.Barrier;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Token;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.WorkerCrash;
import dev.aftermath.appointments.services.ReplayEvent;
import dev.aftermath.appointments.services.Sandboxes;
import dev.aftermath.history.History;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Moves the worker through a tick: restarts it, fires tokens at it and steps it. */
final class Driver {
    /** No file can spell this, since ids hold no control characters. */
    private static final String OPERATOR_DELIVERY = "operator\t";

    private static final int MAX_CAUSES = 20;

    private final Scenario scenario;
    private final Worker worker;
    private final Schedule schedule;
    private final History history;
    private final Sandboxes sandboxes;
    private final Runnable afterStep;
    private final long maxStepsPerTick;
    private final Map<String, Integer> versionsSoFar = new ConcurrentHashMap<>();
    private final Queue<ReplayEvent.Delivered> cutOffByCrash = new ConcurrentLinkedQueue<>();
    private volatile boolean stepping;
    private volatile boolean restartWanted;
    private volatile boolean crashed;

    Driver(
            Scenario scenario,
            Worker worker,
            Schedule schedule,
            History history,
            Sandboxes sandboxes,
            Runnable afterStep) {
        this.scenario = scenario;
        this.worker = worker;
        this.schedule = schedule;
        this.history = history;
        this.sandboxes = sandboxes;
        this.afterStep = afterStep;
        maxStepsPerTick =
                1000 + 20L * (scenario.schedule().size() + scenario.faults().size());
        scenario.initial().values().stream()
                .flatMap(List::stream)
                .forEach(row ->
                        versionsSoFar.merge(row.leadId(), Objects.requireNonNullElse(row.version(), 0), Math::max));
    }

    boolean crashed() {
        return crashed;
    }

    /** Runs the clock's tick, and returns the next one at which anything happens. */
    long runTick(BarrierExecutor barriers) {
        long tick = history.time().tick();
        if (crashed) {
            history.append(new ReplayEvent.Restarted());
            revive();
        }
        fire(schedule.takeAt(tick));
        for (long steps = 0; !crashed; steps++) {
            long due = ask("nextDue", worker::nextDue).orElse(Long.MAX_VALUE);
            if (due > tick) {
                return Math.min(due, schedule.nextTick());
            }
            if (steps == maxStepsPerTick) {
                throw new IllegalStateException(where() + "the worker still has work due after " + steps
                        + " steps. After a failed write, its nextDue() must move to a later tick.");
            }
            step(tick, barriers);
            afterStep.run();
        }
        return tick + 1;
    }

    /** A worker that is dead at the horizon comes back only to say what its store holds. */
    List<WorkClaim> claims() {
        if (crashed) {
            revive();
        }
        return ask("claims", worker::claims);
    }

    private void revive() {
        crashed = false;
        restart();
        while (!cutOffByCrash.isEmpty()) {
            handOver(cutOffByCrash.remove());
        }
    }

    private void restart() {
        restartWanted = false;
        tell("restart", worker::restart);
    }

    private void step(long tick, BarrierExecutor barriers) {
        Optional<WorkClaim> claim = Optional.empty();
        stepping = true;
        try {
            claim = ask("step", () -> worker.step(tick));
        } catch (WorkerCrash | RuntimeException e) {
            if (!crashed) {
                throw e;
            }
        }
        barriers.await();
        stepping = false;
        if (crashed) {
            return;
        }
        claim.ifPresent(made -> history.append(new ReplayEvent.Claimed(made)));
        if (restartWanted) {
            restartOrDefer();
        }
        claim.filter(made -> made.state() == WorkClaim.State.COMPLETE || made.state() == WorkClaim.State.BLOCKED)
                .ifPresent(made -> fire(schedule.takeAfter(Barrier.completion(made.revision()))));
    }

    void crash(String faultId) {
        crashed = true;
        history.append(new ReplayEvent.Crashed(faultId));
        tell("crash", worker::crash);
    }

    /** A delivery's own barrier goes before the next token. Chains may be thousands long, so this doesn't recurse. */
    void fire(List<Token> tokens) {
        Deque<Token> waiting = new ArrayDeque<>(tokens);
        while (!waiting.isEmpty()) {
            List<Token> released = fire(waiting.remove());
            for (int i = released.size() - 1; i >= 0; i--) {
                waiting.addFirst(released.get(i));
            }
        }
    }

    private List<Token> fire(Token token) {
        return switch (token.action()) {
            case DELIVER -> deliver(fact(token), requireNonNull(token.deliveryId()));
            case MANUAL_STATUS -> {
                edit(token);
                yield deliver(fact(token), OPERATOR_DELIVERY + token.tokenId());
            }
            case RESTART_WORKER -> {
                restartOrDefer();
                yield List.of();
            }
            case WAKE -> {
                history.append(new ReplayEvent.Woke());
                yield List.of();
            }
        };
    }

    private void restartOrDefer() {
        restartWanted = true;
        if (!stepping) {
            history.append(new ReplayEvent.Restarted());
            restart();
        }
    }

    private Fact fact(Token token) {
        return requireNonNull(scenario.facts().get(token.event()));
    }

    private void edit(Token token) {
        Fact fact = fact(token);
        int soFar = versionsSoFar.getOrDefault(fact.leadId(), 0);
        if (fact.version() <= soFar) {
            throw scenario.origin()
                    .atToken(
                            token.tokenId(),
                            "Token '" + token.tokenId() + "' sets " + fact.revision() + " at tick "
                                    + history.time().tick() + ", but the lead has had v" + soFar
                                    + " by then. Give fact '" + fact.eventId()
                                    + "' a higher version, or fire the token earlier.");
        }
        history.append(sandboxes.edit(fact));
    }

    private List<Token> deliver(Fact fact, String deliveryId) {
        versionsSoFar.merge(fact.leadId(), fact.version(), Math::max);
        ReplayEvent.Delivered delivery = new ReplayEvent.Delivered(fact, deliveryId);
        history.append(delivery);
        handOver(delivery);
        return schedule.takeAfter(Barrier.receipt(fact.eventId()));
    }

    private void handOver(ReplayEvent.Delivered delivery) {
        try {
            tell(
                    "deliver",
                    () -> worker.deliver(
                            delivery.fact(),
                            delivery.deliveryId(),
                            history.time().tick()));
        } catch (WorkerCrash | RuntimeException e) {
            if (!crashed) {
                throw e;
            }
            cutOffByCrash.add(delivery);
        }
    }

    private void tell(String method, Runnable call) {
        ask(method, () -> {
            call.run();
            return true;
        });
    }

    private <T> T ask(String method, Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            Throwable root = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .limit(MAX_CAUSES)
                    .reduce(e, (outer, inner) -> inner);
            throw new IllegalStateException(
                    where() + "the worker's " + method + "() threw " + e
                            + (e.toString().contains(root.toString()) ? "" : ", caused by " + root),
                    e);
        }
    }

    private String where() {
        return "In scenario " + scenario.id() + " at tick " + history.time().tick() + ", ";
    }
}
