package dev.aftermath.appointments;

/** Runs scenarios, one at a time. The bean runs them over the wire, and a {@link DirectEngine} in memory. */
public interface Replayer {
    /**
     * Runs the scenario to its horizon, and judges what happened.
     *
     * @throws InvalidScenario where an operator's edit turns out not to be the lead's newest version
     * @throws IllegalStateException where the worker throws, or never runs out of due work
     */
    Run replay(Scenario scenario, Worker worker);
}
