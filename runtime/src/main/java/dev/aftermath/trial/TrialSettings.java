package dev.aftermath.trial;

import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.check.Rules;
import dev.aftermath.history.CallRecord;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How trials are run.
 *
 * @param watch how long a fault-free run is watched for work that follows a claim of success
 * @param alwaysWatch whether it is watched even where it left nothing in a store for such work to pick up
 * @param replaying whether the plan was written down, and so may name a call by its command alone
 */
public record TrialSettings(
        int callerRetries,
        Duration settleWithin,
        Duration watch,
        boolean alwaysWatch,
        Duration deadline,
        @Nullable LogicalClock clock,
        Predicate<CallRecord> readOnly,
        List<Runnable> setUps,
        List<Consumer<Trial>> seeds,
        List<NamedCheck> checks,
        Rules rules,
        boolean replaying) {

    public record NamedCheck(String name, Consumer<Trial> check) {}
}
