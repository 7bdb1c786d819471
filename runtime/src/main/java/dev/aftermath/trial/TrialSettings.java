package dev.aftermath.trial;

import dev.aftermath.Explorer;
import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.check.Rules;
import dev.aftermath.history.CallRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How trials are run.
 *
 * @param settleWithin how much of the application's time its work may take after the claim
 * @param watch how much of that time is searched for work that nothing says will come
 * @param realWait how long work is waited for that no timer stands for
 * @param alwaysWatch whether a fault-free run waits for such work even where it left nothing in a store to pick up
 * @param releasesHeldCalls whether a held call is let go where no time-out can be skipped to
 * @param replaying whether the plan was written down, and so may name a call by its command alone
 */
public record TrialSettings(
        int callerRetries,
        Duration settleWithin,
        Duration watch,
        Duration realWait,
        boolean alwaysWatch,
        boolean releasesHeldCalls,
        Duration deadline,
        Duration timeLimit,
        @Nullable LogicalClock clock,
        Predicate<CallRecord> readOnly,
        List<Runnable> setUps,
        List<Consumer<Trial>> seeds,
        List<NamedCheck> checks,
        Map<Rival, Explorer.Operation> alongside,
        List<Callback> callbacks,
        Rules rules,
        boolean replaying) {

    public record NamedCheck(String name, Consumer<Trial> check) {}

    /** A webhook for each effect on these targets. */
    public record Callback(List<String> targets, Explorer.Callback code) {}
}
