package dev.aftermath.search;

import dev.aftermath.Finding;
import dev.aftermath.check.Violation;

/** A finding, with the trial that shows it. */
public record Discovery(Violation violation, Plan faults, Trace trace, boolean flaky) implements Finding {
    @Override
    public String kind() {
        return violation.kind();
    }

    @Override
    public String target() {
        return violation.target();
    }

    @Override
    public String plan() {
        return faults.toString();
    }

    @Override
    public int faultCount() {
        return faults.size();
    }

    @Override
    public String toString() {
        return (flaky ? "flaky " : "") + kind() + " at " + target() + " under '" + plan() + "'";
    }
}
