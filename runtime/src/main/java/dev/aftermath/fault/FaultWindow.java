package dev.aftermath.fault;

import dev.aftermath.ActiveFault;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** An applied fault from when it is applied until it has ended and been cleaned up after. */
public class FaultWindow implements ActiveFault {

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final AppliedFault applied;
    private final Strikes strikes;
    private final Runnable cleanup;
    private final AtomicBoolean open = new AtomicBoolean(true);
    private volatile boolean cleansUp = true;

    public FaultWindow(AppliedFault applied, Strikes strikes, Runnable cleanup) {
        this.applied = applied;
        this.strikes = strikes;
        this.cleanup = cleanup;
    }

    public AppliedFault applied() {
        return applied;
    }

    public boolean isOpen() {
        return open.get();
    }

    public Verdict verdict() {
        int count = strikes();
        return count > 0 ? Verdict.struck(applied, count) : applied.unstruck();
    }

    @Override
    public int strikes() {
        return strikes.count();
    }

    @Override
    public ActiveFault awaitStrike(Duration timeout) {
        return awaitStrikes(1, timeout);
    }

    @Override
    public ActiveFault awaitStrikes(int count, Duration timeout) {
        Require.atLeast(1, count, "The number of strikes");
        if (!strikes.await(count, timeout)) {
            throw new AssertionError(
                    "Waited " + timeout.toMillis() + " ms for " + (count == 1 ? "a strike" : count + " strikes") + ". "
                            + verdict().message());
        }
        return this;
    }

    @Override
    public ActiveFault withoutCleanup() {
        cleansUp = false;
        return this;
    }

    @Override
    public void close() {
        if (!open.getAndSet(false)) {
            return;
        }
        try {
            applied.end().toCompletableFuture().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new AssertionError(
                    Verdict.name(applied) + " ended, but what it held back had no answer within " + PATIENCE.toSeconds()
                            + " s. Check that the upstream answers.",
                    e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(Verdict.name(applied) + " could not be ended.", e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (cleansUp) {
                cleanup.run();
            }
        }
    }
}
