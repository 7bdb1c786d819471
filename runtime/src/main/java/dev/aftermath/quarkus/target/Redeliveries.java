package dev.aftermath.quarkus.target;

import dev.aftermath.trial.Consumers;

/** Gives the application's consumers records again. A build step adds one where the application has a broker's client. */
public interface Redeliveries extends Consumers {

    Redeliveries NONE = new Redeliveries() {};

    /** Forgets what was consumed. Records are noted from now on, if {@code inATrial}. */
    default void follow(boolean inATrial) {}

    /** The application has crashed. No record counts as acknowledged from now on, and none as failed. */
    default void die() {}

    /** It has started again. Returns when the records that weren't acknowledged have come again. */
    default void revive() {}
}
