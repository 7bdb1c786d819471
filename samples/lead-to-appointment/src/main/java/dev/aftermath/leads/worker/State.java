package dev.aftermath.leads.worker;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

public enum State {
    PENDING,
    COMPLETE,
    /** The lead is closed: its booking is cancelled and its confirmation withdrawn. */
    BLOCKED,
    /** A newer version of the lead arrived first. */
    SUPERSEDED,
    /** Given up, which the worker never does by itself. */
    EXHAUSTED;

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
