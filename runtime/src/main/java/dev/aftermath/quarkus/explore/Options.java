package dev.aftermath.quarkus.explore;

import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Places;
import dev.aftermath.check.Rules;
import dev.aftermath.history.CallFilter;
import dev.aftermath.search.FaultCatalog;
import dev.aftermath.search.Scope;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.TrialSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The settings of one exploration, with their defaults. */
final class Options {

    int depth = 2;
    int maxTrials = 10_000;
    int callerRetries = 1;
    Duration settleWithin = Duration.ofSeconds(2);
    Duration watch = settleWithin;
    boolean alwaysWatch;
    boolean exhaustive;
    boolean menuExhaustsPools;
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

    Scope scope() {
        return new Scope(
                depth,
                maxTrials,
                menu != null ? menu : FaultCatalog.standard(callerRetries > 0),
                faulted,
                shard,
                only,
                menu == null && !exhaustive);
    }

    boolean exhaustsPools() {
        return menuExhaustsPools
                || (only != null
                        && only.injections().stream()
                                .anyMatch(step -> step.fault().exhaustsPool()));
    }

    TrialSettings settings(Set<String> operations, Set<String> versionFields) {
        return new TrialSettings(
                callerRetries,
                settleWithin,
                watch,
                alwaysWatch,
                deadline,
                clock,
                call -> readOnly.stream().anyMatch(filter -> filter.test(call)),
                setUps,
                seeds,
                checks,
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
