package dev.aftermath.history;

/**
 * The caller of a trial, as far as its work has come. It travels with that work from thread to thread, and from a socket
 * to the server that reads it.
 *
 * @param run 1 for the caller's first go at the operation, 2 for its retry, and so on
 * @param request tells apart the requests that the application serves for the caller. It is 0 outside any.
 * @param inApplication whether the work has left the test's own code
 */
public record Actor(String trialId, int run, long request, boolean inApplication) {

    /** Goes with a run of a scheduled job, or of any timer that no caller set. It is no trial's. */
    public static final Actor JOB = new Actor("job", 0, -1, true);

    public static Actor caller(String trialId, int run) {
        return new Actor(trialId, run, 0, false);
    }

    public Actor serving(long otherRequest) {
        return new Actor(trialId, run, otherRequest, true);
    }
}
