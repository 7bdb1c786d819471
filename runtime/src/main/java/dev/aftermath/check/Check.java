package dev.aftermath.check;

import dev.aftermath.history.Entry;
import java.util.List;

/** Reads a history. */
@FunctionalInterface
public interface Check {
    /** Each signature once, in the order of the history. */
    List<Violation> violations(List<Entry> history);
}
