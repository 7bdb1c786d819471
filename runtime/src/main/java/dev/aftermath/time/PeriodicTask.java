package dev.aftermath.time;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task that a real timer runs again and again, and that an exploration also runs in between. No two runs overlap. */
final class PeriodicTask {
    private final Runnable task;
    private final long period;
    private final ReentrantLock running = new ReentrantLock();
    private volatile @Nullable Timer timer;
    private volatile boolean hurried;

    PeriodicTask(Runnable task, long periodNanos) {
        this.task = task;
        period = periodNanos;
    }

    /** {@code thread} runs it where the real timer does, and {@code stop} cancels that. */
    Timer setTimer(long firstNanos, BooleanSupplier pending, Executor thread, Runnable stop) {
        Timer set = Timer.set(Timer.Kind.PERIODIC, firstNanos, pending, () -> {
            hurried = true;
            rewind();
            thread.execute(() -> {
                if (pending.getAsBoolean()) {
                    run();
                }
            });
        });
        creator().ifPresent(name -> set.ownedBy(new Timer.Owner(name, stop)));
        timer = set;
        return set;
    }

    /** The class that sets it, unless that happens as a class is loaded, which it never is a second time. */
    private static Optional<String> creator() {
        List<StackWalker.StackFrame> stack = StackWalker.getInstance().walk(Stream::toList);
        return stack.stream()
                .map(StackWalker.StackFrame::getClassName)
                .filter(name -> !name.startsWith(PeriodicTask.class.getPackageName() + "."))
                .findFirst()
                .filter(name -> stack.stream()
                        .noneMatch(frame -> frame.getClassName().equals(name)
                                && frame.getMethodName().equals("<clinit>")));
    }

    /** The real timer has fired. After an early run, that may be too soon by the application's clock. */
    void tick() {
        Timer set = timer;
        boolean tooSoon = hurried
                && ApplicationTime.actors() != null
                && set != null
                && set.left().toNanos() > 0;
        if (!tooSoon) {
            hurried = false;
            rewind();
            Timer.carryOn(null);
            run();
        }
    }

    private void rewind() {
        Optional.ofNullable(timer).ifPresent(set -> set.dueIn(period));
    }

    private void run() {
        if (running.tryLock()) {
            try {
                task.run();
            } finally {
                running.unlock();
            }
        }
    }
}
