package dev.aftermath.wire;

import java.util.ArrayDeque;
import java.util.Deque;

/** Runs the steps that pass a connection's requests on, in order. While a fault has paused it, they wait. */
final class RequestQueue {

    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private boolean paused;
    private boolean pausable = true;

    void run(Runnable step) {
        if (paused) {
            waiting.add(step);
        } else {
            step.run();
        }
    }

    void pause() {
        paused = pausable;
    }

    /** Runs the waiting steps, up to one that pauses it again. */
    void resume() {
        paused = false;
        while (!paused && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    /** Resumes for good, for when the reply that a pause waits for may never be seen. */
    void stopPausing() {
        pausable = false;
        resume();
    }
}
