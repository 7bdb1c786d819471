package dev.aftermath.history;

/**
 * One go of a party at the application.
 *
 * @param number 1 for a caller's first go, 2 for its retry, and so on. Webhooks are counted in the order that they come.
 */
public record RunId(Party party, int number) {

    public static final RunId BACKGROUND = new RunId(Party.BACKGROUND, 1);

    public static RunId ofCaller(int number) {
        return new RunId(Party.CALLER, number);
    }

    /** What follows a call's name in a plan. It is empty for the caller's first go. */
    String suffix() {
        String again = number == 1 ? "" : " in run " + number;
        return switch (party) {
            case CALLER -> again;
            case SECOND_CALLER -> " by the second caller" + again;
            case WEBHOOK -> " in webhook " + number;
            case BACKGROUND -> " in background";
        };
    }
}
