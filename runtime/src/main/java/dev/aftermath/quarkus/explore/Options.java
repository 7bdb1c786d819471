package dev.aftermath.quarkus.explore;

import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.history.CallFilter;
import dev.aftermath.history.CallRecord;
import dev.aftermath.search.Kind;
import dev.aftermath.search.Menu;
import dev.aftermath.search.Plan;
import dev.aftermath.search.Rules;
import dev.aftermath.search.Scope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The settings of one exploration, with their defaults. */
final class Options {
    record NamedCheck(String name, Consumer<Trial> check) {}

    int depth = 2;
    int maxTrials = 10_000;
    int callerRetries = 1;
    Duration settleWithin = Duration.ofSeconds(2);
    /** How long the fault-free run is watched for work that follows a claim of success. */
    Duration watch = Duration.ZERO;

    boolean menuExhaustsPools;
    Duration deadline = Duration.ofSeconds(30);
    Scope.Shard shard = Scope.Shard.ALL;
    Predicate<String> faulted = any -> true;

    @Nullable
    Menu menu;

    @Nullable
    Plan only;

    @Nullable
    LogicalClock clock;

    final Set<String> optional = new HashSet<>();
    final List<List<String>> interchangeable = new ArrayList<>();
    final Set<Kind> ignored = new HashSet<>();
    final List<CallFilter> readOnly = new ArrayList<>();
    final List<Runnable> setUps = new ArrayList<>();
    final List<NamedCheck> checks = new ArrayList<>();

    Scope scope(UnaryOperator<String> protocolOf) {
        return new Scope(depth, maxTrials, menu != null ? menu : Menu.standard(protocolOf), faulted, shard, only);
    }

    boolean exhaustsPools() {
        return menuExhaustsPools
                || (only != null
                        && only.steps().stream().anyMatch(step -> step.mishap().exhaustsPool()));
    }

    Rules rules() {
        return new Rules(optional, interchangeable, ignored);
    }

    boolean isReadOnly(CallRecord call) {
        return readOnly.stream().anyMatch(filter -> filter.test(call));
    }
}
