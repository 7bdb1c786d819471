package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.history.Actor;
import dev.aftermath.history.Party;
import dev.aftermath.history.RunId;
import dev.aftermath.probe.Probe;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A run of the test's code that asks the application, from its start until its claim is in the history. */
final class PendingRun {

    private final LiveTrial trial;
    private final RunId run;
    private final Watchdog.Running running;
    private volatile @Nullable Claim told;
    private volatile int status;
    private boolean ended;
    private Optional<Claim> claim = Optional.empty();

    /** The subject starts a sentence, as "The operation" does. */
    PendingRun(LiveTrial trial, Party party, String subject, Callable<Claim> code) {
        this.trial = trial;
        Actor actor = trial.planner().beginRun(party);
        run = actor.run();
        running = trial.environment()
                .watchdog()
                .start(
                        subject,
                        trial.environment()
                                .application()
                                .asActor(
                                        actor,
                                        () -> status = Probe.CLAIM_STATUS
                                                .heardDuring(() -> told = requireNonNull(
                                                        code.call(), "It returned null instead of a Claim"))
                                                .map(Integer.class::cast)
                                                .filter(heard -> Claim.ofStatus(heard) == told)
                                                .orElse(0)));
    }

    RunId id() {
        return run;
    }

    /** Doesn't wait. */
    boolean hasEnded() {
        if (!ended && running.isDone()) {
            end();
        }
        return ended;
    }

    /** There is no claim where the code broke. */
    Optional<Claim> await() {
        running.await(() -> ended, trial::meanwhile);
        if (!ended) {
            end();
        }
        return claim;
    }

    private void end() {
        ended = true;
        if (running.outcome().map(trial.history()::append).isEmpty()) {
            if (trial.planner().awaitsAnAnswer()) {
                // A client can have its reply a moment before the proxy notes that the call has ended.
                trial.environment().application().catchUp();
            }
            claim(requireNonNull(told), status);
        }
    }

    /** The application has died, so whatever this run was about to hear, it hears nothing. */
    void lose(Duration timeToUnwind) {
        ended = true;
        running.stopAfter(timeToUnwind);
        claim(Claim.UNKNOWN, 0);
    }

    /** It will never return. */
    void abandon() {
        ended = true;
        running.stopAfter(Duration.ZERO);
    }

    private void claim(Claim made, int from) {
        claim = Optional.of(made);
        trial.planner().claim(run, made, from);
    }
}
