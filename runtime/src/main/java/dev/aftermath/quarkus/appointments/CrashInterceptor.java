package dev.aftermath.quarkus.appointments;

import dev.aftermath.appointments.engine.Replay;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;

/** Turns a call that the worker didn't survive into its crash. It stands outside fault tolerance, so no fallback answers a dead worker. */
@Interceptor
@DiesWithWorker
@Priority(Interceptor.Priority.PLATFORM_BEFORE)
public class CrashInterceptor {
    private final WireReplayer replayer;

    CrashInterceptor(WireReplayer replayer) {
        this.replayer = replayer;
    }

    @AroundInvoke
    Object call(InvocationContext call) throws Exception {
        try {
            return call.proceed();
        } finally {
            replayer.running().ifPresent(Replay::dieIfCrashed);
        }
    }

    /**
     * Stands inside fault tolerance, and keeps a dead worker's retries off the wire. It throws no {@code Error}: one that passes
     * a {@code @Timeout} leaves its timer running, which later interrupts the thread.
     */
    @Interceptor
    @DiesWithWorker
    @Priority(Integer.MAX_VALUE)
    public static class Silencer {
        private final WireReplayer replayer;

        Silencer(WireReplayer replayer) {
            this.replayer = replayer;
        }

        @AroundInvoke
        Object call(InvocationContext call) throws Exception {
            if (replayer.running().filter(Replay::crashed).isPresent()) {
                throw new IllegalStateException("The scenario has crashed the worker, so it sends nothing.");
            }
            return call.proceed();
        }
    }
}
