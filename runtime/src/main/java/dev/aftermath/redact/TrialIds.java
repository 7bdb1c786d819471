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

    public static Mention in(String text, String trialId) {
        if (text.contains(trialId)) {
            return Mention.THIS_TRIAL;
        }
        return SHAPE.matcher(text).find() ? Mention.ONLY_OTHERS : Mention.NONE;
    }
}
