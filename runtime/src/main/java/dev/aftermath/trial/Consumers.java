package dev.aftermath.trial;

/** The application's consumers of a message broker, in one trial. By default there are none. */
public interface Consumers {

    /** Waits for those that are still joining their groups, whose work the baseline would lack. */
    default void awaitJoining() {}

    /** Whether any has been given a record since the trial began. */
    default boolean haveRecords() {
        return false;
    }

    /** Says that records will have to come again in this trial, so that no consumer settles into a long wait. */
    default void expectRedelivery() {}

    /** Returns when each of those records has come again. */
    default void redeliver() {}
}
