package dev.aftermath.trial;

/** The application's consumers of a message broker, in one trial. By default there are none. */
public interface Consumers {

    /** Whether any has been given a record since the trial began. */
    default boolean haveRecords() {
        return false;
    }

    /** Returns when each of those records has come again. */
    default void redeliver() {}
}
