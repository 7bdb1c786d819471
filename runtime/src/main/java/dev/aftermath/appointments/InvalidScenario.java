package dev.aftermath.appointments;

/** A scenario that can't be used. The message has the file, the line, the cause and the remedy. */
public final class InvalidScenario extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** Line 0 stands for the whole file. */
    public InvalidScenario(String file, int line, String problem) {
        super(file + (line > 0 ? ":" + line : "") + ": " + problem);
    }
}
