package dev.aftermath.history;

import java.util.concurrent.CompletableFuture;

/** Says when one call may go on, so that a plan can decide the order of several actors' calls. Unlike a fault, it breaks nothing. */
@FunctionalInterface
public interface Gate {

    enum Stage {
        /** The server has seen nothing of the request. */
        REQUEST,
        /** The server has done its work, and the client has seen nothing of the reply. */
        REPLY
    }

    /** Must not block. The result is false where the call never goes on, and its connection is reset instead. */
    CompletableFuture<Boolean> pass(Stage stage);
}
