package dev.aftermath.time;

/** Ends a thread that has outlived a simulated crash. It is an error, so that no {@code catch (Exception e)} keeps it going. */
public final class OldLife extends Error {

    OldLife() {
        super("Aftermath has simulated a crash, and this work belongs to the life before it.", null, false, false);
    }
}
