package dev.aftermath.appointments;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import java.util.function.Supplier;

/** Explores a worker's handling of one request on the logical clock, with no scenario. It is a bean. */
public interface WorkerExplorer {
    /**
     * Each trial delivers a request, and steps the worker until it has nothing due at that tick. What the worker then
     * says of the lead is the claim, and it does the rest while the trial settles. Its REST Clients reach the three
     * sandboxes, whatever addresses they have.
     *
     * @param explorer the options to explore with
     * @param workers gives a worker with an empty store before each trial
     */
    Exploration explore(Explorer explorer, Supplier<Worker> workers);
}
