package dev.aftermath.quarkus.target;

/** A bean that puts one library back as it was before a fault. A build step adds it where the application has that library. */
public interface Cleanup {

    /** Closes pooled connections, which a fault may have killed. */
    default void flushPools() {}

    default void resetBreakers() {}

    /** Drops what the library holds in memory for the application, as a crash would. */
    default void clearMemory() {}
}
