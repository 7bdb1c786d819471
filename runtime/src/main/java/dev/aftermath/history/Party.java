package dev.aftermath.history;

/** Who makes calls in a trial. */
public enum Party {
    CALLER("caller"),
    /** It asks while the first caller's request is under way. */
    SECOND_CALLER("second caller"),
    /** A dependency calls the application back. */
    WEBHOOK("webhook"),
    /** Work that the application picks up by itself, as an outbox relay or a consumer does. */
    BACKGROUND("background");

    private final String label;

    Party(String label) {
        this.label = label;
    }

    public boolean isCaller() {
        return this == CALLER || this == SECOND_CALLER;
    }

    public String label() {
        return label;
    }
}
