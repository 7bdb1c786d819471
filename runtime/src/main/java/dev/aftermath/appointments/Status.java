package dev.aftermath.appointments;

/** A lead's status. Only an operator sets one other than {@code OPEN}. */
public enum Status implements Word {
    OPEN,
    PRIORITY,
    CLOSED
}
