package dev.aftermath;

import java.time.Duration;

/** The application's event loops. Aftermath's proxies have others. */
public interface EventLoops {
    /** Watches with a limit of 200 ms. */
    default ActiveFault watched() {
        return watched(Duration.ofMillis(200));
    }

    /**
     * Watches for a loop that is kept from its next task for longer than the limit. Where one was, ending the watch
     * throws an {@link AssertionError} with the stack of the call. A watch that sees nothing passes.
     */
    ActiveFault watched(Duration limit);
}
