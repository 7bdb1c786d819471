package dev.aftermath.history;

/**
 * Whoever asks the application in a trial, as far as that work has come. It travels with the work from thread to thread, and
 * from a socket to the server that reads it.
 *
 * @param request tells apart the requests that the application serves for it. It is 0 outside any.
 * @param inApplication whether the work has left the test's own code
 */
public record Actor(String trialId, RunId run, long request, boolean inApplication) {

    /** Goes with a run of a scheduled job, or of any timer that no caller set. It is no trial's. */
    public static final Actor JOB = new Actor("job", RunId.BACKGROUND, -1, true);

    /** Stands for the application's start after a crash. It is no trial's. */
    public static final Actor START_UP = new Actor("start-up", RunId.BACKGROUND, -2, true);

    /** Goes with what is left of a life that has crashed. It is no trial's. */
    public static final Actor DEAD = new Actor("dead", RunId.BACKGROUND, 0, true);

    public static Actor caller(String trialId, RunId run) {
        return new Actor(trialId, run, 0, false);
    }

    public Actor serving(long otherRequest) {
        return new Actor(trialId, run, otherRequest, true);
    }
}
