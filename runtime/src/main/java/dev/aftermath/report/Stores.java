package dev.aftermath.report;

import dev.aftermath.check.Baseline;
import dev.aftermath.check.Contrast;
import dev.aftermath.check.Rules;
import dev.aftermath.check.Trace;
import dev.aftermath.search.Outcome;
import java.util.List;

/**
 * What a trial left in each table or resource, beside what the runs that it is measured by leave.
 *
 * @param measure names those runs, as the heading of their column
 */
public record Stores(String measure, List<Contrast> rows) {

    public static Stores of(Outcome.Sighting trial, Trace faultFree, Rules rules) {
        if (trial.plan().race().isPresent()) {
            return new Stores("One by one", trial.violation().state());
        }
        return new Stores(
                "With no fault",
                trial.plan().size() == 0
                        ? List.of()
                        : Contrast.of(trial.trace(), new Baseline(List.of(faultFree), rules)));
    }
}
