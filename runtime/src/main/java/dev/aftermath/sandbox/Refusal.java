package dev.aftermath.sandbox;

import dev.aftermath.Sandbox;

/** Ends a request with an error reply. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;

    Refusal(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.reason = reason;
    }

    Sandbox.Reply reply() {
        return Sandbox.Reply.error(status, reason);
    }
}
