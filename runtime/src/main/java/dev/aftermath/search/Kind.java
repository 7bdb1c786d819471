package dev.aftermath.search;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/** The kinds of finding. */
public enum Kind {
    DUPLICATE_EFFECT("Send one Idempotency-Key, made from the business identity, with every attempt."),
    FALSE_SUCCESS("Claim success only once the write is acknowledged, or name its client in optionalEffects(...)."),
    FALSE_FAILURE("A write with no answer may have landed: undo it, or tell the caller that the outcome is unknown."),
    MISSING_EFFECT("Keep the work until its write is acknowledged. If it is only slow, raise settleWithin(...)."),
    STALE_OVERWRITE("Have the receiver refuse old writes, by a version or by a record of the cancellation."),
    UNSAFE_RETRY("Wait for Retry-After, and give up after a few attempts."),
    NO_RECOVERY("Look for a lock, permit, connection or flag that the failure's path doesn't give back."),
    CHECK_FAILED("Handle this failure in the application, or allow for it in the test.");

    private final String advice;

    Kind(String advice) {
        this.advice = advice;
    }

    public static Kind of(String word) {
        return Arrays.stream(values())
                .filter(kind -> kind.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + word + "' is not a kind of finding. Choose from: "
                        + Arrays.stream(values()).map(Kind::word).collect(joining(", ")) + "."));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String advice() {
        return advice;
    }
}
