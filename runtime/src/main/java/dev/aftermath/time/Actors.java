package dev.aftermath.time;

import dev.aftermath.history.Actor;
import org.jspecify.annotations.Nullable;

/** Tells whose work a thread is doing. */
public interface Actors {
    @Nullable
    Actor current();

    /** What this thread does from now on, until its task ends, is that actor's. */
    void adopt(Actor actor);

    /** Whatever this hands to other threads is that actor's. */
    void handOn(Actor actor, Runnable handing);
}
