package dev.aftermath;

/** Drives background work in whole ticks, so that an exploration never waits. A tick stands for a second. */
public interface LogicalClock {
    long tick();

    /** Moves to the next tick at which work is due and does that work. Returns false, and stays, where none is due by {@code limit}. */
    boolean advance(long limit);
}
