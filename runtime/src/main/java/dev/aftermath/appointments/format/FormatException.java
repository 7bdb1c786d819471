package dev.aftermath.appointments.format;

/** A mistake in a document. The message has the cause and the remedy. */
public final class FormatException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;

    /** Line 0 stands for the whole document. */
    FormatException(int line, String problem) {
        super(problem);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
