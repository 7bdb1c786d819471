package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Time;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.time.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The application's time in an exploration. It runs as real time does, and jumps to the next timer when nothing else can
 * happen first. Only the exploring thread moves it.
 */
final class SkippingClock implements Time {
    // Past this, work that doesn't end no longer keeps the clock from jumping. From then on a tenth of it is enough.
    private static final Duration LONGEST_WORK = Duration.ofSeconds(5);
    // A time-out needs a moment to reach its caller, and the next one must not fire meanwhile.
    private static final Duration TIME_OUT_GRACE = Duration.ofMillis(200);
    private static final Duration BETWEEN_TRIALS = Duration.ofHours(1);

    /** In which trials nothing is skipped for the first seconds, as a library needs that reconnects in real time. */
    private enum Sitting {
        NEVER,
        UNDER_FAULTS,
        ALWAYS
    }

    /** {@code before} is all that had been skipped until then. */
    private record Jump(Duration before, Duration length) {}

    private final Time real;
    private final Activity activity;
    private final Duration realWait;
    private final Duration turn;
    private final TimeLimit limit;
    private final NavigableMap<Instant, Jump> jumps = new TreeMap<>();
    private final Map<CallRecord, Instant> timedOut = new HashMap<>();
    private volatile Duration offset = Duration.ZERO;
    private @Nullable ArmedPlan trial;
    private Consumer<Duration> aging = none -> {};
    private Instant trialStart = Instant.MIN;
    private @Nullable Instant busySince;
    private Duration patienceForWork;
    private Duration skipped = Duration.ZERO;
    private Duration waited = Duration.ZERO;
    // Each trial starts at the real time, for an application that meets a clock which can't be moved.
    private boolean rewinds;
    private boolean turnsJobs = true;
    private Sitting sitting = Sitting.NEVER;

    SkippingClock(Time real, Activity activity, TrialSettings settings, TimeLimit limit) {
        this.limit = limit;
        this.real = real;
        this.activity = activity;
        realWait = settings.realWait();
        turn = settings.settleWithin();
        patienceForWork = Times.max(LONGEST_WORK, realWait);
    }

    @Override
    public long tick() {
        return real.tick() + offset.toSeconds();
    }

    @Override
    public Instant now() {
        return real.now().plus(offset);
    }

    /** Says where the time went. */
    List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (rewinds) {
            remarks.add(
                    "The application failed with its clock ahead, and not without. So each trial started at the real time"
                            + (sitting == Sitting.ALWAYS
                                    ? ", and sat out its first " + realWait.toSeconds() + " s."
                                    : "."));
        }
        if (skipped.toSeconds() > 0 || waited.toSeconds() > 0) {
            remarks.add("Waits: " + skipped.toSeconds() + " s were skipped, and " + waited.toSeconds()
                    + " s sat out for work that no timer stands for.");
        }
        return remarks;
    }

    /** Lets the application work for a moment. */
    void giveWay(Duration time) {
        if (sitsOutTheStart()) {
            sitOut(time);
        } else {
            limit.enforce();
            Watchdog.pause(time);
        }
    }

    /** Waits in real time, for work that may come. */
    void sitOut(Duration time) {
        limit.enforce();
        Instant start = real.now();
        Watchdog.pause(time);
        waited = waited.plus(Duration.between(start, real.now()));
    }

    /** Whether a trial may have gone otherwise on the real clock. */
    boolean hasInterfered() {
        return !skipped.isZero() && sitting != Sitting.ALWAYS;
    }

    /** Comes one step nearer to the real clock, for good. */
    void slowDown() {
        sitting = rewinds ? Sitting.ALWAYS : sitting;
        rewinds = true;
        turnsJobs = false;
    }

    /** Runs a trial as near to the real clock as it can. Where that {@code explains} a failure, all later ones start at the real time. */
    <T> Optional<T> unhurried(Supplier<T> trial, Predicate<T> explains) {
        Duration before = offset;
        boolean rewound = rewinds;
        boolean turned = turnsJobs;
        rewinds = true;
        turnsJobs = false;
        sitting = Sitting.UNDER_FAULTS;
        Optional<T> result = Optional.of(trial.get()).filter(explains);
        sitting = Sitting.NEVER;
        turnsJobs = turned;
        rewinds = rewound || result.isPresent();
        setOffset(rewinds ? offset : Times.max(offset, before));
        return result;
    }

    /** Comes before a trial's set-up. */
    void prepare() {
        if (rewinds) {
            setOffset(Duration.ZERO);
        }
    }

    private void setOffset(Duration time) {
        offset = time;
        activity.setDateAhead(time);
    }

    /** A trial begins, whose records {@code aging} lets age with each jump. */
    void begin(ArmedPlan next, Consumer<Duration> aging) {
        this.aging = aging;
        trial = next;
        trialStart = now();
        busySince = null;
        jumps.clear();
        timedOut.clear();
        ApplicationTime.rest(BETWEEN_TRIALS);
    }

    /** How much of the time since then has really passed. */
    Duration realTimeSince(Instant time) {
        Map.Entry<Instant, Jump> last = jumps.floorEntry(time);
        Duration skippedByThen = last != null
                ? last.getValue()
                        .before()
                        .plus(Times.min(last.getValue().length(), Duration.between(last.getKey(), time)))
                : jumps.isEmpty() ? skipped : jumps.firstEntry().getValue().before();
        return Duration.between(time, now()).minus(skipped.minus(skippedByThen));
    }

    Step step(Horizon horizon) {
        Step step = look(horizon, false);
        // What is on its way through an event loop or a socket shows on no thread.
        if (step == Step.TAKEN) {
            step = activity.drainEventLoops() || isStuck() ? look(horizon, true) : Step.NOT_YET;
        }
        if (step != Step.NONE) {
            busySince = step == Step.NOT_YET ? requireNonNullElse(busySince, real.now()) : null;
        }
        return step;
    }

    private boolean sitsOutTheStart() {
        return (sitting == Sitting.ALWAYS || (sitting == Sitting.UNDER_FAULTS && trial().hasFaults()))
                && realTimeSince(trialStart).compareTo(realWait) < 0;
    }

    private boolean isStuck() {
        return busySince != null && Duration.between(busySince, real.now()).compareTo(patienceForWork) > 0;
    }

    /** Tells what a step would come to, and takes it if {@code act}. */
    private Step look(Horizon horizon, boolean act) {
        PendingTimers timers = timers();
        List<CallRecord> held = trial().openCalls().calls().stream()
                .filter(call -> trial().openCalls().isHeld(call) && isStillAwaited(call))
                .toList();
        boolean awaitsATimer = timers.hasOwnDelay(horizon) || (!held.isEmpty() && timers.hasTimeOut(horizon));
        if (!awaitsATimer && held.isEmpty() && !timers.hasAny(horizon)) {
            return Step.NONE;
        }
        boolean stuck = isStuck();
        if ((!stuck && !isQuiet(timers)) || (held.isEmpty() && sitsOutTheStart())) {
            return Step.NOT_YET;
        }
        if (!stuck && held.isEmpty() && isAtWork(timers, awaitsATimer)) {
            return Step.NOT_YET;
        }
        if (!stuck && !awaitsATimer && mayJustHaveBeenCancelled(held)) {
            return Step.NOT_YET;
        }
        if (act && stuck) {
            activity.forgetWork();
            patienceForWork = LONGEST_WORK.dividedBy(10);
        }
        if (act && !awaitsATimer && !held.isEmpty()) {
            held.forEach(call -> trial().outwaits(call, timedOut.put(call, now()) == null));
        } else if (act) {
            advance(timers, horizon, held);
        }
        return Step.TAKEN;
    }

    private boolean isQuiet(PendingTimers timers) {
        List<CallRecord> calls = trial().openCalls().calls();
        return calls.stream().allMatch(trial().openCalls()::isStalled)
                && !timers.isAnyWaking()
                && !activity.isComputing(calls.isEmpty());
    }

    /** Whether a parked thread may wait for something other than a timer. An actor that has set a delay is taken to wait for that. */
    private boolean isAtWork(PendingTimers timers, boolean trialAwaitsATimer) {
        return (!timers.hasDelayOfAJob() && activity.isWorking(Actor.JOB.trialId(), timers.asleep()))
                || (!trialAwaitsATimer && activity.isWorking(trial().trialId(), timers.asleep()));
    }

    /** A caller that has been woken looks parked until it gets a core, so it has a moment to answer. */
    private boolean mayJustHaveBeenCancelled(List<CallRecord> held) {
        return held.stream().anyMatch(call -> !timedOut.containsKey(call) && trial().wouldBeNamedForNoTimeOut(call))
                && realTimeSince(trial().lastProgress()).compareTo(TIME_OUT_GRACE) < 0;
    }

    /** After a time-out the application either goes on, or still waits for the call. */
    private boolean isStillAwaited(CallRecord call) {
        Instant last = timedOut.get(call);
        return last == null
                || (trial().lastProgress().isBefore(last) && realTimeSince(last).compareTo(TIME_OUT_GRACE) > 0);
    }

    /** Jumps unless a timer is due, and fires the one that is longest overdue. */
    private void advance(PendingTimers timers, Horizon horizon, List<CallRecord> held) {
        Timer first = timers.earliest();
        boolean timesOut = timers.mayEndAHold(first);
        if (first.left().toNanos() > 0) {
            jump(timers.nextJump(horizon));
        }
        if (first.left().toNanos() <= 0 && !first.isWaking()) {
            if (timesOut) {
                held.forEach(call -> timedOut.put(call, now()));
                held.forEach(trial()::timesOut);
            }
            first.fire();
        }
    }

    private PendingTimers timers() {
        return new PendingTimers(trial(), now());
    }

    private ArmedPlan trial() {
        return requireNonNull(trial);
    }

    /** Moves on to this time, whatever timers lie before it. */
    void passTo(Instant time) {
        jump(Duration.between(now(), time));
    }

    private void jump(Duration length) {
        if (length.isNegative() || length.isZero() || !activity.hasMovableClock()) {
            return;
        }
        jumps.put(now(), new Jump(skipped, length));
        skipped = skipped.plus(length);
        setOffset(offset.plus(length));
        ApplicationTime.skip(length);
        aging.accept(length);
    }

    /** Has each job run once more, with the date unchanged. */
    void turnJobs() {
        activity.ageJobs(turn);
        timers().periodic().stream()
                .filter(timer -> timer.left().compareTo(turn) <= 0)
                .forEach(Timer::fire);
    }

    boolean hasJobsToTurn() {
        return turnsJobs && !timers().periodic().isEmpty();
    }

    /** Whether the jobs that were started have ended. */
    boolean isIdle() {
        BooleanSupplier idle = () -> {
            PendingTimers timers = timers();
            return isQuiet(timers) && !activity.isWorking(Actor.JOB.trialId(), timers.asleep());
        };
        boolean result = isStuck() || (idle.getAsBoolean() && activity.drainEventLoops() && idle.getAsBoolean());
        busySince = result ? null : requireNonNullElse(busySince, real.now());
        return result;
    }
}
