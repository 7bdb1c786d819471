package dev.aftermath.appointments;

/** Stands for the death of the worker's process. It is an {@code Error} so that no {@code catch (Exception)} records anything. */
public final class WorkerCrash extends Error {
    private static final long serialVersionUID = 1L;

    public WorkerCrash() {
        super("The scenario crashed the worker.", null, false, false);
    }
}
