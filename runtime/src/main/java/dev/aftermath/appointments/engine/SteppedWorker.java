package dev.aftermath.appointments.engine;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Status;
import dev.aftermath.appointments.Worker;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A worker as the explorer needs it: one request as the operation, and its due ticks as the clock. Where its database fails,
 * a delivery comes again, and a step is tried again at the next tick, as a sender and a scheduler would do.
 */
public final class SteppedWorker implements Explorer.Operation, LogicalClock {
    private final AtomicReference<Worker> current = new AtomicReference<>();
    private volatile long tick;
    private volatile long resumeAt;

    /** Goes on with this worker. The clock runs on. */
    public void take(Worker worker) {
        current.set(worker);
    }

    @Override
    public Claim run(Trial trial) {
        String lead = trial.id();
        Fact request = new Fact(lead, lead, 1, "A", "Example " + lead, Fact.Type.REQUEST, Status.OPEN);
        boolean delivered = unlessDatabaseFails(false, () -> {
            worker().deliver(request, lead, tick);
            return true;
        });
        return !delivered
                ? Claim.UNKNOWN
                : unlessDatabaseFails(Claim.PENDING, () -> {
                    work();
                    return claimOn(lead);
                });
    }

    private <T> T unlessDatabaseFails(T otherwise, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                    .noneMatch(SQLException.class::isInstance)) {
                throw failure;
            }
            resumeAt = tick + 1;
            return otherwise;
        }
    }

    private Claim claimOn(String lead) {
        return worker().claims().stream()
                .filter(claim -> claim.leadId().equals(lead))
                .map(claim -> switch (claim.state()) {
                    case COMPLETE -> Claim.SUCCEEDED;
                    // Nobody told the lead that the request failed, so the work is still owed.
                    case PENDING, EXHAUSTED -> Claim.PENDING;
                    case BLOCKED -> Claim.FAILED;
                })
                .findFirst()
                .orElse(Claim.PENDING);
    }

    private void work() {
        while (worker().nextDue().orElse(Long.MAX_VALUE) <= tick
                && !Thread.currentThread().isInterrupted()) {
            worker().step(tick);
        }
    }

    private Worker worker() {
        return requireNonNull(current.get());
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public boolean advance(long limit) {
        return resumeAt <= limit
                && unlessDatabaseFails(true, () -> {
                    tick = Math.max(tick, resumeAt);
                    long due = worker().nextDue().orElse(Long.MAX_VALUE);
                    if (due > limit) {
                        return false;
                    }
                    tick = Math.max(tick, due);
                    work();
                    return true;
                });
    }
}
