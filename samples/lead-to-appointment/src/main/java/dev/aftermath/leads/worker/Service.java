package dev.aftermath.leads.worker;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The services that a job writes to, in the order in which it writes to them. */
public enum Service {
    CRM,
    CALENDAR,
    NOTIFICATIONS;

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
