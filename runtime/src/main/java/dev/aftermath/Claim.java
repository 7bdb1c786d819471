package dev.aftermath;

import dev.aftermath.probe.Probe;

/** What an operation told its caller. The explorer holds it against what really happened. */
public enum Claim {
    SUCCEEDED,
    /** It failed for certain, so it must leave nothing behind. */
    FAILED,
    /** It was accepted, and the work comes later. */
    PENDING,
    /** The caller can't tell, and so tries again. */
    UNKNOWN;

    /** Whether the caller was told that the work is done, or will be. */
    public boolean isAccepted() {
        return this == SUCCEEDED || this == PENDING;
    }

    /** Reads an HTTP status. Status 0, which stands for no reply, is unknown, and so is a redirect that asks for the request again. */
    public static Claim ofStatus(int status) {
        if (status != 0 && (status < 200 || status > 599)) {
            throw new IllegalArgumentException(
                    status + " is not a final HTTP status. Give one from 200 to 599, or 0 for no reply.");
        }
        Probe.CLAIM_STATUS.accept(status, null);
        return switch (status) {
            case 202 -> PENDING;
            case 0, 307, 308, 408, 425, 429 -> UNKNOWN;
            default -> status < 400 ? SUCCEEDED : status < 500 ? FAILED : UNKNOWN;
        };
    }
}
