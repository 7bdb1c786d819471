package dev.aftermath.redact;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** The ids of trials. Their shape lets a call or a record be traced to the trial that it is about. */
public final class TrialIds {

    public static final Pattern SHAPE = Pattern.compile("trial-[0-9a-f]{12}");

    /** Which trials a text names, as one of them sees it. */
    public enum Mention {
        NONE,
        THIS_TRIAL,
        ONLY_OTHERS
    }

    private TrialIds() {}

    public static String of(long random) {
        return "trial-" + HexFormat.of().toHexDigits(random, 12);
    }

    /** The id of a trial's second caller, where that has one of its own. The two share no digit. */
    public static String rivalOf(String trialId) {
        return SHAPE.matcher(trialId).matches()
                ? of(~HexFormat.fromHexDigitsToLong(trialId.substring(trialId.indexOf('-') + 1)))
                : trialId;
    }

    public static Mention in(String text, String trialId) {
        if (text.contains(trialId) || text.contains(rivalOf(trialId))) {
            return Mention.THIS_TRIAL;
        }
        return SHAPE.matcher(text).find() ? Mention.ONLY_OTHERS : Mention.NONE;
    }
}
