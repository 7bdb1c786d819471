package dev.aftermath.appointments;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a replay drives. Production code never implements it: a small adapter does. Each replay needs a worker whose store is empty.
 *
 * <p>A crash is a {@link WorkerCrash} thrown through {@link #step}, so a worker must not catch {@code Error}.
 */
public interface Worker {
    /** Hands over a fact. At a service barrier this comes on another thread, while {@link #step} waits for a reply. */
    void deliver(Fact fact, String deliveryId, long tick);

    /** Makes at most one write, for the oldest job that is due. Returns that job's claim if this step finished it. */
    Optional<WorkClaim> step(long tick);

    /** The earliest tick at which a step has work, which may be in the past; empty where no work is left. */
    OptionalLong nextDue();

    /** Discards the worker's memory and reopens its store. */
    void restart();

    /** Each lead's claim, which is that of its highest version. */
    List<WorkClaim> claims();

    /**
     * Kills a worker that lives in another process. It is called on another thread while {@link #step} waits for a reply,
     * and that step may then throw anything.
     */
    default void crash() {}

    /** The run's {@code variant}. */
    default String name() {
        return "candidate";
    }
}
