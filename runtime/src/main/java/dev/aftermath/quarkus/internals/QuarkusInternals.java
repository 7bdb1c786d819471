package dev.aftermath.quarkus.internals;

import io.quarkus.runtime.ExecutorRecorder;
import java.util.concurrent.Executor;

public final class QuarkusInternals {
    private QuarkusInternals() {}

    /** The executor of blocking endpoints. The bean of that type won't do, as an application may replace it. */
    public static Executor workerPool() {
        return ExecutorRecorder.getCurrent();
    }
}
