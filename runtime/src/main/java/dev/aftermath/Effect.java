package dev.aftermath;

import com.fasterxml.jackson.databind.JsonNode;

/** A change that a dependency committed, whatever the application was told. */
public interface Effect {
    enum Kind {
        CREATE,
        UPDATE,
        CANCEL
    }

    /** The target's name, such as {@code rest-client:payments}. */
    String target();

    /** The collection that holds the record, such as {@code /charges}. */
    String resource();

    Kind kind();

    /** What makes two records the same thing to the business, such as the order's number. */
    String identity();

    /** The record as it was, or a missing node for a create and where it is unknown. */
    JsonNode before();

    /** The record as it is now, or a missing node for a cancellation. */
    JsonNode after();

    /** Whether it was read off the wire before a real dependency, and so is no sandbox's ground truth. */
    boolean inferred();
}
