package dev.aftermath.fault;

import dev.aftermath.history.CallRecord;
import org.jspecify.annotations.Nullable;

/** Picks calls by what came before them, which no selector can. It is asked once per call, with the whole request. */
@FunctionalInterface
public interface Planner {
    @Nullable
    Decision decide(CallRecord call);
}
