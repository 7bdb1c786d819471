package dev.aftermath.search;

import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import dev.aftermath.trial.Plan;
import java.util.List;

/**
 * A violation, with the smallest plan that shows it and that plan's trial.
 *
 * @param places all that {@code allowing(...)} must name to accept it, under any plan
 */
public record ConfirmedFinding(Violation violation, Plan plan, Trace trace, boolean flaky, List<String> places) {

    public String kind() {
        return violation.kind().word();
    }

    public String target() {
        return violation.target();
    }

    public Outcome.Sighting sighting() {
        return new Outcome.Sighting(violation, plan, trace);
    }

    @Override
    public String toString() {
        return (flaky ? "flaky " : "") + kind() + " at " + target() + " under '" + plan + "'";
    }
}
