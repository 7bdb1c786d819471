package dev.aftermath.appointments.format;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/** Says what an unknown name may have been meant as. */
public final class Spelling {
    private static final int MAX_LISTED = 20;
    private static final int MAX_EDITS = 2;

    private Spelling() {}

    public static String advice(String unknown, Collection<String> known) {
        String lower = unknown.toLowerCase(Locale.ROOT);
        for (int edits = 0; edits <= Math.min(MAX_EDITS, unknown.length() / 3); edits++) {
            for (String name : known) {
                if (within(edits, lower, name.toLowerCase(Locale.ROOT))) {
                    return "Did you mean " + YamlValue.quote(name) + "?";
                }
            }
        }
        return known.isEmpty()
                ? "None is declared, so add it."
                : "Use one of " + known.stream().limit(MAX_LISTED).collect(joining(", "))
                        + (known.size() > MAX_LISTED ? " and so on." : ".");
    }

    /** Whether this many insertions, deletions, replacements and swaps of neighbours turn one text into the other. */
    private static boolean within(int edits, String a, String b) {
        int same = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        if (same < 0 || same == Math.min(a.length(), b.length())) {
            return Math.abs(a.length() - b.length()) <= edits;
        }
        String restOfA = a.substring(same + 1);
        String restOfB = b.substring(same + 1);
        boolean swapped = restOfA.indexOf(b.charAt(same)) == 0 && restOfB.indexOf(a.charAt(same)) == 0;
        return edits > 0
                && ((swapped && within(edits - 1, restOfA.substring(1), restOfB.substring(1)))
                        || within(edits - 1, restOfA, restOfB)
                        || within(edits - 1, restOfA, b.substring(same))
                        || within(edits - 1, a.substring(same), restOfB));
    }
}
