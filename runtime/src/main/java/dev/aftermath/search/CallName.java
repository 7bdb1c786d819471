package dev.aftermath.search;

/**
 * A call, named so that every trial can find it.
 *
 * @param run 1 for the caller's first go at the operation, 2 for its retry, and so on
 * @param occurrence counts the calls of this operation on this target in this run, from 1
 */
public record CallName(String target, String operation, int run, int occurrence) {
    boolean asksPool() {
        return operation.equals(PlannedFault.ACQUIRE);
    }

    @Override
    public String toString() {
        return target + " " + operation + " #" + occurrence + (run == 1 ? "" : " in run " + run);
    }
}
