package dev.aftermath.check;

import java.util.List;

/**
 * Judges a history. It passes, finds violations, or says that it can't tell. All verdicts come from these.
 *
 * @param <H> the history, as the check reads it
 */
@FunctionalInterface
public interface Check<H> {

    Result check(H history);

    /** Passes only where each of these does. */
    static <H> Check<H> all(List<? extends Check<H>> checks) {
        return history -> checks.stream().map(check -> check.check(history)).reduce(Result.PASS, Result::and);
    }
}
