package dev.aftermath.quarkus.explore;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.check.Kind;
import dev.aftermath.check.Places;
import dev.aftermath.check.Rules;
import dev.aftermath.fault.Require;
import dev.aftermath.history.CallFilter;
import dev.aftermath.report.ExplorationReport;
import dev.aftermath.report.ReportFiles;
import dev.aftermath.search.FaultCatalog;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.Scope;
import dev.aftermath.search.Search;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.PlannedFault;
import dev.aftermath.trial.Rival;
import dev.aftermath.trial.StoreWatch;
import dev.aftermath.trial.TrialSettings;
import dev.aftermath.trial.Trials;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.security.auth.callback.Callback;
import org.jboss.logging.Logger;

/** The explorer. Each option is checked when it is given, and kept as a change to the defaults. */
@Singleton
public final class LiveExplorer implements Explorer {
    private static final Logger LOG = Logger.getLogger(Explorer.class);

    private static final Duration LONGEST_REAL_WAIT = Duration.ofMinutes(2);

    /** What all the explorers of an application share. */
    private record Shared(ProxiedApplication application, TargetNames names, BuildFacts facts, ReportFolders reports) {}

    private final Shared shared;
    private final TargetNames names;
    private final Consumer<Options> changes;

    @Inject
    LiveExplorer(QuarkusApplication application, TargetNames names, BuildFacts facts) {
        this(new Shared(application, names, facts, new ReportFolders("")), options -> {});
    }

    private LiveExplorer(Shared shared, Consumer<Options> changes) {
        this.shared = shared;
        this.changes = changes;
        names = shared.names();
    }

    /** For an application in a process of its own, whose clock can't be moved. */
    public static Explorer ofPackaged(ProxiedApplication application, TargetNames names, BuildFacts facts) {
        return new LiveExplorer(
                new Shared(application, names, facts, new ReportFolders("-packaged")), Options::useRealTime);
    }

    private LiveExplorer with(Consumer<Options> change) {
        return new LiveExplorer(shared, changes.andThen(change));
    }

    @Override
    public LiveExplorer depth(int faults) {
        Require.atLeast(1, faults, "depth");
        return with(options -> options.depth = faults);
    }

    @Override
    public Explorer maxTrials(int trials) {
        Require.atLeast(1, trials, "maxTrials");
        return with(options -> options.maxTrials = trials);
    }

    @Override
    public Explorer menu(String... actionWords) {
        FaultCatalog menu = FaultCatalog.of(actionWords);
        boolean exhausts = FaultCatalog.faultsIn(actionWords).stream().anyMatch(PlannedFault::exhaustsPool);
        return with(options -> {
            options.menu = menu;
            options.menuExhaustsPools = exhausts;
        });
    }

    @Override
    public Explorer also(String... actionWords) {
        String[] words = actionWords.clone();
        boolean exhausts = FaultCatalog.faultsIn(words).stream().anyMatch(PlannedFault::exhaustsPool);
        return with(options -> {
            options.menuChanges = options.menuChanges.andThen(menu ->
                    menu.also(step -> shared.application().whyImpossible(step).isEmpty(), words));
            options.alsoExhaustsPools |= exhausts;
        });
    }

    @Override
    public Explorer without(String... actionWords) {
        String[] words = actionWords.clone();
        // This refuses an unknown word now.
        FaultCatalog.standard(false).without(words);
        return with(options -> options.menuChanges = options.menuChanges.andThen(menu -> menu.without(words)));
    }

    @Override
    public Explorer timeLimit(Duration time) {
        Require.atLeast(1, TimeUnit.MILLISECONDS.convert(time), "The time limit in milliseconds");
        return with(options -> options.timeLimit = time);
    }

    @Override
    public Explorer targets(Class<?>... clients) {
        return targets(names.of(clients));
    }

    @Override
    public Explorer targets(String name, String... more) {
        return targets(names.of(name, more));
    }

    private Explorer targets(List<List<String>> clients) {
        List<String> faulted = atLeast(1, "targets", clients);
        return with(options -> options.faulted = faulted::contains);
    }

    @Override
    public Explorer callerRetries(int retries) {
        Require.atLeast(0, retries, "callerRetries");
        return with(options -> options.callerRetries = retries);
    }

    @Override
    public LiveExplorer settleWithin(Duration time) {
        Require.delay(time, "settleWithin");
        return with(options -> {
            options.settleWithin = time;
            options.watch = time;
            options.realWait = options.realTime || time.compareTo(LONGEST_REAL_WAIT) <= 0 ? time : options.realWait;
            options.alwaysWatch = true;
        });
    }

    /** Watches the fault-free run for later work, even where it leaves nothing in a store. */
    public LiveExplorer alwaysWatching() {
        return with(options -> options.alwaysWatch = true);
    }

    @Override
    public Explorer deadline(Duration time) {
        Require.delay(time, "deadline");
        Require.atLeast(1, time.toMillis(), "The deadline in milliseconds");
        return with(options -> options.deadline = time);
    }

    @Override
    public Explorer optionalEffects(Class<?>... clients) {
        return optionalEffects(names.of(clients));
    }

    @Override
    public Explorer optionalEffects(String name, String... more) {
        return optionalEffects(names.of(name, more));
    }

    private Explorer optionalEffects(List<List<String>> clients) {
        List<String> optional = names.ofEffects(atLeast(1, "optionalEffects", clients));
        return with(options -> options.optional.addAll(optional));
    }

    @Override
    public Explorer interchangeable(Class<?>... clients) {
        return interchangeable(names.of(clients));
    }

    @Override
    public Explorer interchangeable(String name, String... more) {
        return interchangeable(names.of(name, more));
    }

    private Explorer interchangeable(List<List<String>> clients) {
        List<String> group = names.ofEffects(atLeast(2, "interchangeable", clients));
        return with(options -> options.interchangeable.add(group));
    }

    private static List<String> atLeast(int least, String option, List<List<String>> clients) {
        Require.atLeast(least, clients.size(), "The number of clients in " + option + "(...)");
        return clients.stream().flatMap(List::stream).toList();
    }

    @Override
    public LiveExplorer allowing(String... places) {
        List<String> allowed = places("allowing", places).given();
        return with(options -> options.allowed.addAll(allowed));
    }

    @Override
    public Explorer undoing(String operation, String undone) {
        Rules.Undoing undoing = new Rules.Undoing(places("undoing", operation), places("undoing", undone));
        return with(options -> options.undoings.add(undoing));
    }

    private Places places(String option, String... places) {
        if (Stream.of(places).anyMatch(String::isBlank)) {
            throw new IllegalArgumentException(option
                    + "(...) has an empty name. Give a table such as attempt_log, or a request such as POST /alerts.");
        }
        return new Places(List.of(places), names.operations());
    }

    @Override
    public Explorer readOnly(String... operations) {
        List<CallFilter> filters = Arrays.stream(operations)
                .map(operation -> new CallFilter(operation, names.operations()))
                .toList();
        return with(options -> options.readOnly.addAll(filters));
    }

    @Override
    public Explorer ignoring(String... kinds) {
        List<Kind> ignored = Arrays.stream(kinds).map(Kind::of).toList();
        return with(options -> options.ignored.addAll(ignored));
    }

    @Override
    public LiveExplorer beforeEach(Runnable setUp) {
        return with(options -> options.setUps.add(setUp));
    }

    @Override
    public Explorer given(Consumer<Trial> seed) {
        return with(options -> options.seeds.add(seed));
    }

    @Override
    public Explorer check(String name, Consumer<Trial> check) {
        return with(options -> options.checks.add(new TrialSettings.NamedCheck(name, check)));
    }

    @Override
    public Explorer alongside(String name, Operation other) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("alongside(...) has an empty name. Give one such as \"cancel\".");
        }
        return with(options -> {
            if (options.alongside.put(Rival.alongside(name), other) != null) {
                throw new IllegalArgumentException(
                        "Two operations of alongside(...) are named '" + name + "'. Give each a name of its own.");
            }
        });
    }

    @Override
    public Explorer onEffect(Class<?> client, Callback webhook) {
        return onEffect(names.of(client), webhook);
    }

    @Override
    public Explorer onEffect(String name, Callback webhook) {
        return onEffect(names.of(name), webhook);
    }

    private Explorer onEffect(List<List<String>> client, Callback webhook) {
        TrialSettings.Callback callback = new TrialSettings.Callback(names.ofEffects(client.get(0)), webhook);
        return with(options -> options.callbacks.add(callback));
    }

    @Override
    public Explorer exhaustive() {
        return with(options -> options.exhaustive = true);
    }

    @Override
    public Explorer shard(int index, int count) {
        Scope.Shard shard = new Scope.Shard(index, count);
        return with(options -> options.shard = shard);
    }

    @Override
    public Explorer only(String plan) {
        Plan only = Plan.parse(plan);
        return with(options -> options.only = only);
    }

    @Override
    public Explorer clock(LogicalClock clock) {
        return with(options -> options.clock = clock);
    }

    @Override
    public Exploration explore(Operation operation) {
        String title = ReportFolders.caller();
        return explore(
                operation, title, shard -> shared.reports().next(title, shard), (tried, total, plan, findings) -> {});
    }

    /** For a caller that is no test, and so names the report itself. */
    public Explored explore(
            Operation operation, String title, Function<Scope.Shard, Path> folder, Search.Progress listener) {
        Options options = new Options();
        changes.accept(options);
        TrialSettings settings =
                options.settings(names.operations(), shared.facts().versionFields());
        Outcome outcome = shared.application().alone(options.exhaustsPools(), () -> {
            try {
                return search(options, settings, operation, listener);
            } catch (StoreWatch.Interrupted lateWork) {
                options.alwaysWatch = true;
                return search(
                        options,
                        options.settings(names.operations(), shared.facts().versionFields()),
                        operation,
                        listener);
            }
        });
        Explored exploration = new Explored(
                outcome,
                settings.rules(),
                ReportFiles.write(folder.apply(options.shard), ExplorationReport.of(title, outcome, settings.rules())));
        if (outcome.safe()) {
            LOG.info(exploration);
        }
        return exploration;
    }

    private Outcome search(Options options, TrialSettings settings, Operation operation, Search.Progress listener) {
        try (RepeatedErrors quiet = options.only == null ? new RepeatedErrors() : null;
                Trials trials = new Trials(shared.application(), settings, operation)) {
            ProgressLog progress = new ProgressLog(Instant::now, LOG::info);
            Outcome outcome = Search.explore(options.scope(), trials, (tried, total, plan, findings) -> {
                LOG.debugf("Trial %d: %s", tried, plan);
                progress.tried(tried, total, plan, findings);
                listener.tried(tried, total, plan, findings);
            });
            if (outcome.findings().isEmpty() && !Thread.currentThread().isInterrupted()) {
                trials.finishWatch();
            }
            return outcome;
        }
    }
}
