package dev.aftermath.appointments;

import java.util.List;
import java.util.stream.Stream;

/** The three services, in the order that a job writes to them. */
public enum Service implements Word {
    CRM("ensure_contact", "contact"),
    CALENDAR("ensure_booking", "booking"),
    NOTIFICATIONS("queue_confirmation", "confirmation");

    private final String operation;
    private final String noun;

    Service(String operation, String noun) {
        this.operation = operation;
        this.noun = noun;
    }

    /** What scenarios call its writes. */
    public String operation() {
        return operation;
    }

    /** What one of its rows is. */
    public String noun() {
        return noun;
    }

    /** The services that a job writes to before this one. */
    public List<Service> upstream() {
        return Stream.of(values()).takeWhile(other -> other != this).toList();
    }
}
