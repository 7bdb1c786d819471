package dev.aftermath.quarkus.appointments;

import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;

/** Turns a call that the worker didn't survive into its crash. It stands on both sides of the client's fault tolerance. */
public abstract class CrashInterceptor {
    private final WireReplayer replayer;

    CrashInterceptor(WireReplayer replayer) {
        this.replayer = replayer;
    }

    @AroundInvoke
    Object call(InvocationContext call) throws Exception {
        replayer.dieIfCrashed();
        try {
            return call.proceed();
        } finally {
            replayer.dieIfCrashed();
        }
    }

    /** Keeps a fallback from answering a dead worker. */
    @Interceptor
    @DiesWithWorker
    @Priority(Interceptor.Priority.PLATFORM_BEFORE)
    public static class Outer extends CrashInterceptor {
        Outer(WireReplayer replayer) {
            super(replayer);
        }
    }

    /** Keeps a retry from being sent for a dead worker. */
    @Interceptor
    @DiesWithWorker
    @Priority(Integer.MAX_VALUE)
    public static class Inner extends CrashInterceptor {
        Inner(WireReplayer replayer) {
            super(replayer);
        }
    }
}
