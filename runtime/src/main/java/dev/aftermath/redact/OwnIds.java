package dev.aftermath.redact;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids that Aftermath makes up: a trial's, and those that sandboxes issue. They are the only values that a URL shows. */
public final class OwnIds {

    private static final Pattern ISSUED = Pattern.compile("(.+)-[1-9]\\d{0,8}");
    private static final Set<String> PREFIXES = ConcurrentHashMap.newKeySet();

    private OwnIds() {}

    /** Says that a sandbox issues the ids {@code prefix-1}, {@code prefix-2} and so on. */
    public static void issuedWith(String prefix) {
        PREFIXES.add(prefix);
    }

    static boolean contains(String value) {
        Matcher issued = ISSUED.matcher(value);
        return TrialIds.SHAPE.matcher(value).matches() || (issued.matches() && PREFIXES.contains(issued.group(1)));
    }
}
