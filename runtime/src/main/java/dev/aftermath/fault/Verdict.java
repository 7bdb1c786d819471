package dev.aftermath.fault;

/** What the guard makes of one fault. */
public record Verdict(Outcome outcome, String message) {

    public enum Outcome {
        STRUCK,
        /** Nothing could have seen it strike. That is said, and fails no test. */
        UNVERIFIED,
        FAILED
    }

    public static Verdict struck(AppliedFault disruption, int strikes) {
        return new Verdict(
                Outcome.STRUCK, name(disruption) + " struck " + (strikes == 1 ? "once." : strikes + " times."));
    }

    public static Verdict unverified(AppliedFault disruption, String why) {
        return new Verdict(Outcome.UNVERIFIED, name(disruption) + " is unverified: " + why);
    }

    public static Verdict neverStruck(AppliedFault disruption, String why) {
        return new Verdict(Outcome.FAILED, name(disruption) + " never struck: " + why);
    }

    static String name(AppliedFault disruption) {
        return "The fault '" + disruption.fault() + "' on " + disruption.subject();
    }
}
