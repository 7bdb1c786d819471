package dev.aftermath.quarkus.overload;

import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Measures how long one event loop keeps a task waiting. Time that isn't the application's doing is left out, so that
 * a cold JVM on a busy machine gives no alarm: loading classes, and waiting for a processor.
 */
final class LoopSampler {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    // A longer gap between two samples is a pause of the whole JVM.
    private static final long LONGEST_GAP = Duration.ofMillis(30).toNanos();

    private final EventExecutor loop;
    private final long thread;
    private final Duration limit;
    private volatile boolean answered = true;
    private long blockedFor;
    private boolean reported;
    private long lastWall;
    private long lastCpu;

    LoopSampler(EventExecutor loop, Duration limit) {
        this.loop = loop;
        this.limit = limit;
        thread = ((SingleThreadEventExecutor) loop).threadProperties().id();
    }

    /** Gives the thread's state, once for each time that it is blocked past the limit. */
    Optional<ThreadInfo> sample() {
        long wall = System.nanoTime();
        long cpu = THREADS.getThreadCpuTime(thread);
        long waited = Math.min(wall - lastWall, LONGEST_GAP);
        long computed = cpu - lastCpu;
        lastWall = wall;
        lastCpu = cpu;
        if (answered) {
            answered = false;
            reported = false;
            blockedFor = 0;
            loop.execute(() -> answered = true);
            return Optional.empty();
        }
        ThreadInfo info = THREADS.getThreadInfo(thread, Integer.MAX_VALUE);
        if (reported || info == null || isBlameless(List.of(info.getStackTrace()))) {
            return Optional.empty();
        }
        blockedFor += info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative() ? computed : waited;
        reported = blockedFor > limit.toNanos() && !answered;
        return reported ? Optional.of(info) : Optional.empty();
    }

    private static boolean isBlameless(List<StackTraceElement> stack) {
        boolean inNettyAlone = stack.stream()
                .allMatch(frame ->
                        frame.getModuleName() != null || frame.getClassName().startsWith("io.netty."));
        return inNettyAlone
                || stack.stream()
                        .map(StackTraceElement::getMethodName)
                        .anyMatch(Set.of("loadClass", "<clinit>", "linkCallSite")::contains);
    }
}
