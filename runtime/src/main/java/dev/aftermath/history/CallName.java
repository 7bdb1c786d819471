package dev.aftermath.history;

/**
 * A call, named so that every trial can find it.
 *
 * @param run 1 for the caller's first go at the operation, 2 for its retry, and so on; or {@link #BACKGROUND}
 * @param occurrence counts the calls of this operation on this target in this run, from 1
 */
public record CallName(String target, String operation, int run, int occurrence) {

    /** The run of work that the application picks up by itself, as an outbox relay or a consumer does. */
    public static final int BACKGROUND = 0;

    public boolean inBackground() {
        return run == BACKGROUND;
    }

    @Override
    public String toString() {
        String actor = inBackground() ? " in background" : run == 1 ? "" : " in run " + run;
        return target + " " + operation + " #" + occurrence + actor;
    }
}
