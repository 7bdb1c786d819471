package dev.aftermath.trial;

import java.time.Duration;
import java.util.Set;

/** What the application's threads are doing, and the parts of its time that only it can reach. */
public interface Activity {
    /** Whether a thread of an actor is running. With {@code readingToo}, so is one of the application's that reads a socket. */
    boolean isComputing(boolean readingToo);

    /** Whether a task of this trial's actors has begun and not ended, but for those on these threads. */
    boolean isWorking(String trialId, Set<Thread> asleep);

    /** The application's threads that are at work for an actor. */
    default Set<Thread> threads() {
        return Set.of();
    }

    /** The same, with those on which the test's own code runs. */
    default Set<Thread> threadsOfTheTestToo() {
        return Set.of();
    }

    /** Takes the tasks that are under way for ones that never end. */
    void forgetWork();

    /** Has each event loop finish what it was given, and tells whether they had nothing to do for any actor. */
    boolean drainEventLoops();

    /** Whether its clock can be moved. If not, every wait is sat out. */
    default boolean hasMovableClock() {
        return true;
    }

    void setDateAhead(Duration time);

    /** Brings each scheduled job this much nearer to its next run. */
    void ageJobs(Duration time);

    /** Keeps the date real from now on, however far it is set ahead. */
    void pinDate();
}
