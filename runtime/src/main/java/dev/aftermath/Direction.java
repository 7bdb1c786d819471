package dev.aftermath;

/** Which bytes a fault shapes. */
public enum Direction {
    /** From the application to the dependency. */
    UPSTREAM,
    /** From the dependency to the application. */
    DOWNSTREAM,
    BOTH
}
