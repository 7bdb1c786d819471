package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.check.Baseline;
import dev.aftermath.check.Trace;
import dev.aftermath.history.Party;
import dev.aftermath.history.TrialEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Learns what two callers leave when they come one by one. That is the measure of a race between them. */
final class SerialRuns {

    private static final int RUNS = 2;
    private static final int RUNS_TO_BE_SURE = 3;
    private static final List<Party> FIRST_THEN_SECOND = List.of(Party.CALLER, Party.SECOND_CALLER);
    private static final List<Party> SECOND_THEN_FIRST = List.of(Party.SECOND_CALLER, Party.CALLER);
    private static final List<Party> SECOND_ALONE = List.of(Party.SECOND_CALLER);

    private final TrialEnvironment environment;
    private final TrialSettings settings;
    private final Supplier<Baseline> usual;
    private final Supplier<Duration> realTimeToAllow;
    private final Map<Rival, Map<Consumer<LiveTrial>, List<Trace>>> learnt = new HashMap<>();
    private final Map<Rival, List<Baseline>> orders = new HashMap<>();
    private final Map<Rival, String> unfit = new LinkedHashMap<>();
    private final Set<Rival> confirmed = new HashSet<>();

    SerialRuns(TrialEnvironment environment, Supplier<Baseline> usual, Supplier<Duration> realTimeToAllow) {
        this.realTimeToAllow = realTimeToAllow;
        this.environment = environment;
        this.usual = usual;
        settings = environment.settings();
    }

    /** What each order leaves, beginning with the caller and then its rival. None where the test's code can't run so. */
    List<Baseline> ordersWith(Rival rival) {
        if (!learnt.containsKey(rival)) {
            Map<Consumer<LiveTrial>, List<Trace>> runs = new LinkedHashMap<>();
            scriptsFor(rival).forEach(script -> runs.put(script, new ArrayList<>()));
            learnt.put(rival, runs);
            learn(rival, RUNS, false);
        }
        return requireNonNull(orders.get(rival));
    }

    /** Two runs can agree by chance, so more are made before a first anomaly counts. Tells whether that was now. */
    boolean confirm(Rival rival) {
        boolean first = confirmed.add(rival);
        if (first) {
            learn(rival, RUNS_TO_BE_SURE, true);
        }
        return first;
    }

    /** Why each rival that was left out can't be judged. */
    Map<Rival, String> unfit() {
        return unfit;
    }

    private List<Consumer<LiveTrial>> scriptsFor(Rival rival) {
        List<List<Party>> settled = rival.equals(Rival.SAME_REQUEST)
                ? List.of(FIRST_THEN_SECOND)
                : List.of(FIRST_THEN_SECOND, SECOND_THEN_FIRST, SECOND_ALONE);
        List<Consumer<LiveTrial>> scripts = new ArrayList<>();
        settled.forEach(order -> scripts.add(trial -> trial.runInOrder(order, false)));
        // Another operation may rightly do otherwise while the first one's work is still to come, as a cancellation
        // does.
        if (rival.kind() == Rival.Kind.ALONGSIDE && usual.get().worksInBackground()) {
            scripts.add(trial -> trial.runInOrder(FIRST_THEN_SECOND, true));
        }
        return scripts;
    }

    private void learn(Rival rival, int times, boolean patient) {
        List<Baseline> found = new ArrayList<>();
        requireNonNull(learnt.get(rival)).forEach((script, runs) -> {
            for (int i = 0; i < times && !unfit.containsKey(rival); i++) {
                environment.setUp();
                Trace run = environment
                        .run(Plan.NO_FAULTS, Optional.of(rival), patience(rival, patient && i == 0), script)
                        .trace();
                Optional<TrialEvent.Broke> broken =
                        run.events(TrialEvent.Broke.class).stream().findFirst();
                if (broken.isEmpty()) {
                    runs.add(run);
                } else if (found.isEmpty() && runs.isEmpty()) {
                    unfit.put(rival, broken.get().message());
                }
            }
            found.addAll(Baseline.ofEachOutcome(runs, settings.rules()));
        });
        orders.put(rival, found);
    }

    private boolean mayWorkLater(Trace trace) {
        return settings.alwaysWatch() || trace.claimOf(Party.SECOND_CALLER).equals(Optional.of(Claim.PENDING));
    }

    /** Each id that was accepted is owed the usual work. What another operation leads to is unknown. */
    private boolean lacksWork(Trace trace, Rival rival) {
        long accepted = FIRST_THEN_SECOND.stream()
                .filter(party -> trace.claimOf(party).filter(Claim::isAccepted).isPresent())
                .count();
        return rival.kind() != Rival.Kind.ALONGSIDE
                && OwedWork.lacksWrites(trace, usual.get(), rival.equals(Rival.FRESH_ID) ? accepted : 1);
    }

    private Patience patience(Rival rival, boolean patient) {
        Baseline baseline = usual.get();
        boolean unforeseen = baseline.runs().stream().anyMatch(Trace::callsUnforeseen);
        boolean unknown = rival.kind() == Rival.Kind.ALONGSIDE;
        return Patience.waiting(
                settings.settleWithin(),
                trace -> unknown || baseline.worksInBackground(),
                trace -> !unforeseen && !trace.callsUnforeseen() && !(unknown && patient && mayWorkLater(trace))
                        ? Duration.ZERO
                        : patient || lacksWork(trace, rival) ? settings.realWait() : realTimeToAllow.get(),
                trace -> false);
    }
}
