package dev.aftermath.history;

/**
 * A call, named so that every trial can find it.
 *
 * @param occurrence counts the calls of this operation on this target in this run, from 1
 */
public record CallName(String target, String operation, RunId run, int occurrence) {

    public boolean inBackground() {
        return run.party() == Party.BACKGROUND;
    }

    @Override
    public String toString() {
        return target + " " + operation + " #" + occurrence + run.suffix();
    }
}
