package dev.aftermath.quarkus.overload;

import static java.util.stream.Collectors.joining;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Require;
import dev.aftermath.fault.Verdict;
import io.netty.util.concurrent.EventExecutor;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Samples the application's event loops from a thread of its own. Each stall is a strike, and fails the watch when it ends. */
final class WatchedLoops extends Overload {
    static final String NAME = "event-loops";
    private static final Duration EVERY = Duration.ofMillis(10);

    private final Iterable<EventExecutor> loops;
    private final Duration limit;
    private final AtomicReference<@Nullable ThreadInfo> firstStall = new AtomicReference<>();

    WatchedLoops(Iterable<EventExecutor> loops, Duration limit) {
        super(Action.Overload.WATCHES_EVENT_LOOPS, NAME, "");
        Require.delay(limit, "The limit");
        Require.atLeast(2 * EVERY.toMillis(), limit.toMillis(), "The limit in milliseconds");
        this.loops = loops;
        this.limit = limit;
    }

    @Override
    void begin(Runnable strike) {
        ScheduledExecutorService watcher =
                Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "aftermath-loop-watcher"));
        hold(() -> {
            watcher.shutdown();
            watcher.awaitTermination(ExhaustedPool.PATIENCE_SECONDS, TimeUnit.SECONDS);
        });
        for (EventExecutor loop : loops) {
            LoopSampler sampler = new LoopSampler(loop, limit);
            Runnable look = () -> sampler.sample().ifPresent(stall -> {
                firstStall.compareAndSet(null, stall);
                strike.run();
            });
            watcher.scheduleWithFixedDelay(look, 0, EVERY.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public CompletionStage<?> end() {
        CompletionStage<?> ended = super.end();
        ThreadInfo stall = firstStall.get();
        if (stall != null) {
            throw new AssertionError(
                    "The event loop " + stall.getThreadName() + " was blocked for over " + limit.toMillis()
                            + " ms by the call below. Move it to a worker thread, as @Blocking does, or use a reactive client."
                            + Arrays.stream(stall.getStackTrace())
                                    .map(frame -> "\n\tat " + frame)
                                    .collect(joining()));
        }
        return ended;
    }

    /** A stall has failed {@link #end} already, and a watch with none has done its job. */
    @Override
    public Verdict unstruck() {
        return new Verdict(Verdict.Outcome.STRUCK, "No event loop was blocked for over " + limit.toMillis() + " ms.");
    }
}
