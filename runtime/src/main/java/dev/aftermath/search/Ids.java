package dev.aftermath.search;

import dev.aftermath.redact.Secrets;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Takes out of a text what differs from trial to trial. */
public final class Ids {
    private static final Pattern TRIAL = Pattern.compile("trial-[0-9a-f]{12}");
    // A segment with a digit, other than a version such as v2.
    private static final Pattern SEGMENT = Pattern.compile("(?<=/)(?!v\\d+(?:/|$))[^/\\d]*+\\d[^/]*+");
    private static final String ANY = "{id}";

    private Ids() {}

    /** A trial's id. Its shape lets a call be traced to the trial that caused it. */
    public static String trial(long random) {
        return "trial-" + HexFormat.of().toHexDigits(random, 12);
    }

    /** Whether a text names trials, and this one is not among them. */
    static boolean onlyOtherTrials(String text, String trialId) {
        return !text.contains(trialId) && TRIAL.matcher(text).find();
    }

    static String withoutTrial(String text) {
        return TRIAL.matcher(text).replaceAll(ANY);
    }

    /** Guesses the template of a path that has none. */
    static String template(String path) {
        return SEGMENT.matcher(path).replaceAll(ANY).replace(Secrets.MASK, ANY);
    }
}
