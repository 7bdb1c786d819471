package dev.aftermath.quarkus.explore;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.LogicalClock;
import dev.aftermath.Trial;
import dev.aftermath.fault.Require;
import dev.aftermath.history.CallFilter;
import dev.aftermath.report.ExplorationReport;
import dev.aftermath.report.ReportFiles;
import dev.aftermath.search.Kind;
import dev.aftermath.search.Menu;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.Plan;
import dev.aftermath.search.PlannedFault;
import dev.aftermath.search.Scope;
import dev.aftermath.search.Search;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

/** The explorer. Each option is checked when it is given, and kept as a change to the defaults. */
@Singleton
public final class LiveExplorer implements Explorer {
    private static final Logger LOG = Logger.getLogger(Explorer.class);

    private final Stage stage;
    private final Consumer<Options> changes;

    @Inject
    LiveExplorer(Stage stage) {
        this(stage, options -> {});
    }

    private LiveExplorer(Stage stage, Consumer<Options> changes) {
        this.stage = stage;
        this.changes = changes;
    }

    private Explorer with(Consumer<Options> change) {
        return new LiveExplorer(stage, changes.andThen(change));
    }

    @Override
    public Explorer depth(int faults) {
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
        Menu menu = Menu.of(actionWords);
        boolean exhausts = Arrays.stream(actionWords).map(PlannedFault::parse).anyMatch(PlannedFault::exhaustsPool);
        return with(options -> {
            options.menu = menu;
            options.menuExhaustsPools = exhausts;
        });
    }

    @Override
    public Explorer targets(Class<?>... clients) {
        List<String> names = names("targets", 1, clients);
        return with(options -> options.faulted = names::contains);
    }

    @Override
    public Explorer callerRetries(int retries) {
        Require.atLeast(0, retries, "callerRetries");
        return with(options -> options.callerRetries = retries);
    }

    @Override
    public Explorer settleWithin(Duration time) {
        Require.delay(time, "settleWithin");
        return with(options -> {
            options.settleWithin = time;
            options.watch = time;
        });
    }

    /** Gives work that is still owed this long, but watches the fault-free run only as long as work usually takes. */
    public Explorer awaitingOwedWork(Duration time) {
        return with(options -> {
            options.watch = options.settleWithin;
            options.settleWithin = time;
        });
    }

    @Override
    public Explorer deadline(Duration time) {
        Require.delay(time, "deadline");
        Require.atLeast(1, time.toMillis(), "The deadline in milliseconds");
        return with(options -> options.deadline = time);
    }

    @Override
    public Explorer optionalEffects(Class<?>... clients) {
        List<String> names = stage.namesOfEffects(names("optionalEffects", 1, clients));
        return with(options -> options.optional.addAll(names));
    }

    @Override
    public Explorer interchangeable(Class<?>... clients) {
        List<String> names = stage.namesOfEffects(names("interchangeable", 2, clients));
        return with(options -> options.interchangeable.add(names));
    }

    private List<String> names(String option, int least, Class<?>... clients) {
        List<List<String>> names =
                Arrays.stream(clients).map(stage::namesOf).distinct().toList();
        Require.atLeast(least, names.size(), "The number of clients in " + option + "(...)");
        return names.stream().flatMap(List::stream).toList();
    }

    @Override
    public Explorer readOnly(String... operations) {
        List<CallFilter> filters = Arrays.stream(operations)
                .map(operation -> new CallFilter(operation, stage.operations()))
                .toList();
        return with(options -> options.readOnly.addAll(filters));
    }

    @Override
    public Explorer ignoring(String... kinds) {
        List<Kind> ignored = Arrays.stream(kinds).map(Kind::of).toList();
        return with(options -> options.ignored.addAll(ignored));
    }

    @Override
    public Explorer beforeEach(Runnable setUp) {
        return with(options -> options.setUps.add(setUp));
    }

    @Override
    public Explorer check(String name, Consumer<Trial> check) {
        return with(options -> options.checks.add(new Options.NamedCheck(name, check)));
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
        Options options = new Options();
        changes.accept(options);
        Outcome outcome = stage.alone(() -> {
            if (options.exhaustsPools()) {
                stage.includePools();
            }
            try (Trials trials = new Trials(stage, options, operation)) {
                Outcome found = Search.explore(
                        options.scope(stage::protocolOf),
                        options.rules(),
                        trials,
                        new ProgressLog(Instant::now, LOG::info));
                // They qualify a pass, and would only crowd a finding.
                return found.findings().isEmpty() ? found.blindTo(stage.blindSpots(found.faultFree())) : found;
            }
        });
        String title = ReportFolders.caller();
        Exploration exploration = new Explored(
                outcome,
                ReportFiles.write(stage.reports().next(title, options.shard), ExplorationReport.of(title, outcome)));
        if (outcome.safe()) {
            LOG.info(exploration);
        }
        return exploration;
    }
}
