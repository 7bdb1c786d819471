package dev.aftermath.trial;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.history.Party;
import dev.aftermath.history.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Somebody who asks the application to do one thing, and asks again where there is no definite answer. */
final class Caller {

    // A caller's pauses are real for the sake of libraries that reconnect. For leases and breakers they count this many
    // times over.
    private static final int PAUSE_FACTOR = 100;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(10);

    private final LiveTrial trial;
    private final TrialEnvironment environment;
    private final Party party;
    private final String subject;
    private final Callable<Claim> operation;
    private @Nullable PendingRun latest;
    private int retries;

    Caller(LiveTrial trial, Party party, String subject, Callable<Claim> operation) {
        this.trial = trial;
        this.party = party;
        this.subject = subject;
        this.operation = operation;
        environment = trial.environment();
        retries = environment.settings().callerRetries();
    }

    PendingRun start() {
        latest = trial.start(party, subject, operation);
        return latest;
    }

    void ask() {
        start().await();
    }

    void askAgain() {
        trial.expireLeases();
        ask();
    }

    /** Starts a run, and a second one if that ends with no answer while {@code inTime}. Tells whether the last has returned. */
    BooleanSupplier startWithOneRetry(BooleanSupplier inTime) {
        PendingRun first = start();
        return () -> {
            if (first.equals(latest) && first.hasEnded() && wouldRetry() && inTime.getAsBoolean()) {
                start();
            }
            return requireNonNull(latest).hasEnded();
        };
    }

    /** Whether it has asked, and got no claim. */
    boolean hasBroken() {
        return latest != null && latest.await().isEmpty();
    }

    boolean isUnsure() {
        return latest != null
                && latest.await().equals(Optional.of(Claim.UNKNOWN))
                && environment.application().refusal().isEmpty();
    }

    boolean wouldRetry() {
        return retries > 0 && isUnsure();
    }

    void retry() {
        while (wouldRetry()) {
            retries--;
            askAgain();
        }
    }

    /** With the faults ended, asks with growing pauses until the answer is definite. Gives how often it asked in vain, or 0. */
    int insist(Duration allowed) {
        Time clock = environment.clock();
        Instant start = clock.now();
        Duration inRealTime = Times.min(allowed, environment.settings().realWait());
        Duration pause = FIRST_PAUSE;
        boolean lastPause = false;
        for (int times = 1; isUnsure(); times++) {
            environment.application().resetBreakers();
            askAgain();
            Instant calm = allowed.isZero() ? start : Settling.calmSince(trial.trace(), start);
            Duration longestPause =
                    Duration.between(start, calm).plus(inRealTime).multipliedBy(4);
            if (!isUnsure()) {
                break;
            }
            if (times > 1 && (lastPause || pause.compareTo(longestPause) > 0)) {
                return times;
            }
            Duration left = inRealTime.minus(trial.settling().realTimeSince(calm));
            Duration ownLeft = Times.max(Duration.ZERO, Duration.between(clock.now(), calm.plus(allowed)));
            lastPause = left.compareTo(pause) <= 0;
            trial.settling()
                    .pause(
                            Times.max(Duration.ZERO, Times.min(pause, left)),
                            lastPause ? ownLeft : Times.min(pause.multipliedBy(PAUSE_FACTOR), ownLeft));
            pause = pause.multipliedBy(4);
        }
        return 0;
    }
}
