package dev.aftermath.fault;

/** What the guard makes of one fault. */
public record Verdict(Outcome outcome, String message) {

    public enum Outcome {
        STRUCK,
        /** Nothing could have seen it strike. That is said, and fails no test. */
        UNVERIFIED,
        FAILED
    }

    static Verdict struck(AppliedFault applied, int strikes) {
        return new Verdict(Outcome.STRUCK, name(applied) + " struck " + (strikes == 1 ? "once." : strikes + " times."));
    }

    public static Verdict unverified(AppliedFault applied, String why) {
        return new Verdict(Outcome.UNVERIFIED, name(applied) + " is unverified: " + why);
    }

    public static Verdict neverStruck(AppliedFault applied, String why) {
        return new Verdict(Outcome.FAILED, name(applied) + " never struck: " + why);
    }

    static String name(AppliedFault applied) {
        return "The fault '" + applied.fault() + "' on " + applied.subject();
    }
}
