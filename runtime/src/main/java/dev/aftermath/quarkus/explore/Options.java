package dev.aftermath.quarkus.explore;

import dev.aftermath.Explorer;
import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Places;
import dev.aftermath.check.Rules;
import dev.aftermath.history.CallFilter;
import dev.aftermath.search.FaultCatalog;
import dev.aftermath.search.Scope;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.Rival;
import dev.aftermath.trial.TrialSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The settings of one exploration, with their defaults. */
final class Options {

    int depth = 2;
    int maxTrials = 10_000;
    int callerRetries = 1;
    Duration settleWithin = Duration.ofHours(1);
    // Longer than a relay's usual delay, and shorter than the usual life of a reservation.
    Duration watch = Duration.ofMinutes(3);
    Duration realWait = Duration.ofSeconds(2);
    boolean alwaysWatch;
    boolean realTime;
    boolean exhaustive;
    boolean menuExhaustsPools;
    boolean alsoExhaustsPools;
    Function<FaultCatalog, FaultCatalog> menuChanges = Function.identity();
    Duration timeLimit = Duration.ofMinutes(5);
    Duration deadline = Duration.ofSeconds(30);
    Scope.Shard shard = Scope.Shard.ALL;
    Predicate<String> faulted = any -> true;

    @Nullable
    FaultCatalog menu;

    @Nullable
    Plan only;

    @Nullable
    LogicalClock clock;

    final Set<String> optional = new HashSet<>();
    final List<List<String>> interchangeable = new ArrayList<>();
    final Set<Kind> ignored = new HashSet<>();
    final List<String> allowed = new ArrayList<>();
    final List<Rules.Undoing> undoings = new ArrayList<>();
    final List<CallFilter> readOnly = new ArrayList<>();
    final List<Runnable> setUps = new ArrayList<>();
    final List<Consumer<Trial>> seeds = new ArrayList<>();
    final List<TrialSettings.NamedCheck> checks = new ArrayList<>();
    final Map<Rival, Explorer.Operation> alongside = new LinkedHashMap<>();
    final List<TrialSettings.Callback> callbacks = new ArrayList<>();

    /** Takes the defaults for an application whose waits can't be skipped, and whose work can't be followed. */
    void useRealTime() {
        realTime = true;
        alwaysWatch = true;
        realWait = Duration.ofSeconds(5);
        settleWithin = realWait;
        watch = realWait;
    }

    private FaultCatalog defaultMenu() {
        FaultCatalog standard = FaultCatalog.standard(callerRetries > 0);
        // Each of these lasts for a whole time-out.
        return realTime ? standard.without("hangs", "holds") : standard;
    }

    Scope scope() {
        return new Scope(
                depth,
                maxTrials,
                menuChanges.apply(menu != null ? menu : defaultMenu()),
                faulted,
                shard,
                only,
                menu == null && !exhaustive);
    }

    boolean exhaustsPools() {
        return menuExhaustsPools
                || alsoExhaustsPools
                || (only != null
                        && only.injections().stream()
                                .anyMatch(step -> step.fault().exhaustsPool()));
    }

    TrialSettings settings(Set<String> operations, Set<String> versionFields) {
        return new TrialSettings(
                callerRetries,
                clock == null || alwaysWatch ? settleWithin : realWait,
                watch,
                clock == null || !alwaysWatch ? realWait : settleWithin,
                alwaysWatch,
                menu == null && only == null && !realTime,
                deadline,
                timeLimit,
                clock,
                call -> readOnly.stream().anyMatch(filter -> filter.test(call)),
                setUps,
                seeds,
                checks,
                alongside,
                callbacks,
                new Rules(
                        optional,
                        interchangeable,
                        ignored,
                        new Places(allowed, operations),
                        undoings,
                        faulted,
                        versionFields),
                only != null);
    }
}
