package dev.aftermath.sandbox.api;

import dev.aftermath.Sandbox;
import dev.aftermath.history.Json;

/** Ends a request with an error reply. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;
    private final String field;

    public Refusal(int status, String reason) {
        this(status, reason, "");
    }

    /** {@code field} is the one that is at fault, if any is. */
    Refusal(int status, String reason, String field) {
        super(reason, null, false, false);
        this.status = status;
        this.reason = reason;
        this.field = field;
    }

    public Sandbox.Reply reply() {
        return field.isEmpty()
                ? Sandbox.Reply.error(status, reason)
                : Sandbox.Reply.of(status, Json.object().put("error", reason).put("field", field));
    }
}
