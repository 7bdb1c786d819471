package dev.aftermath;

/** A directory, and all that is below it. */
public interface Directory {
    /** Fails this JVM's writes there with "No space left on device". Reading and deleting go on working. */
    ActiveFault diskFull();
}
