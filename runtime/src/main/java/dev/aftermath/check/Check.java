package dev.aftermath.check;

import java.util.List;

/**
 * Judges a history. It passes, finds violations, or says that it can't tell. All verdicts come from these.
 *
 * @param <H> the history, as the check reads it
 * @param <V> what it finds: a {@link Violation}, or what a workflow with rules of its own reports
 */
@FunctionalInterface
public interface Check<H, V> {

    Result<V> check(H history);

    /** Passes only where each of these does. */
    static <H, V> Check<H, V> all(List<Check<H, V>> checks) {
        return history -> checks.stream().map(check -> check.check(history)).reduce(Result.pass(), Result::and);
    }
}
