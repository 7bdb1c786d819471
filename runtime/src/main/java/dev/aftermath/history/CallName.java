package dev.aftermath.history;

/**
 * A call, named so that every trial can find it.
 *
 * @param occurrence counts the calls of this operation on this target in this run, from 1
 */
public record CallName(String target, String operation, RunId run, int occurrence) {

    /** Equal for the calls of one operation on one target, whoever makes them. */
    public static String statement(String target, String operation) {
        return target + " " + operation;
    }

    public String statement() {
        return statement(target, operation);
    }

    public boolean inBackground() {
        return run.party() == Party.BACKGROUND;
    }

    @Override
    public String toString() {
        return statement() + " #" + occurrence + run.suffix();
    }
}
