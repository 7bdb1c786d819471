package dev.aftermath.leads.harness.cli;

/** Ends a command with exit code 2. The message names the cause and the remedy. */
public final class BadInput extends IllegalArgumentException {
    public BadInput(String message) {
        super(message);
    }
}
