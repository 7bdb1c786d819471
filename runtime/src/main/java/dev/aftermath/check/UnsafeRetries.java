package dev.aftermath.check;

import dev.aftermath.history.CallName;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A retry came before the wait that it was asked for was over, or a call was tried too often. */
final class UnsafeRetries implements Check<Trace, Violation> {

    private static final int MAX_TRIES = 10;
    // Timers count whole milliseconds, and not on the history's clock.
    private static final Duration TOLERANCE = Duration.ofMillis(20);

    @Override
    public Result<Violation> check(Trace trace) {
        Map<String, Violation> byTarget = new LinkedHashMap<>();
        for (Attempt attempt : trace.attempts()) {
            CallName name = attempt.name();
            problem(attempt)
                    .ifPresent(problem -> byTarget.putIfAbsent(
                            name.target(),
                            Violation.of(
                                    Kind.UNSAFE_RETRY,
                                    name.target(),
                                    name.operation(),
                                    name.operation() + problem,
                                    List.of(attempt.sent()))));
        }
        return Result.of(byTarget.values());
    }

    private static Optional<String> problem(Attempt attempt) {
        Attempt previous = attempt.previous();
        if (previous == null) {
            return Optional.empty();
        }
        Duration asked = previous.retryAfter();
        Duration waited =
                Duration.between(previous.call().refusedAt(), attempt.call().startedAt());
        if (!asked.isZero() && waited.plus(TOLERANCE).compareTo(asked) < 0) {
            return Optional.of(" was retried after " + waited.toMillis() + " ms, though Retry-After asked for "
                    + asked.plusMillis(999).toSeconds() + " s.");
        }
        return attempt.tries() > MAX_TRIES
                ? Optional.of(" was tried more than " + MAX_TRIES + " times.")
                : Optional.empty();
    }
}
