package dev.aftermath.check;

import static java.util.stream.Collectors.joining;

import dev.aftermath.effect.Origin;
import java.util.Arrays;
import java.util.Locale;

/** The kinds of finding. */
public enum Kind {
    DUPLICATE_EFFECT(
            "Send one Idempotency-Key, made from the business identity, with every attempt.",
            "Store the work under a unique key that is made from its business identity, and skip it where that key is there."),
    FALSE_SUCCESS(
            "Claim success only once the write is acknowledged, or name its client in optionalEffects(...).",
            "Claim success only once the write has committed. An error that is swallowed may have undone it."),
    FALSE_FAILURE(
            "A write with no answer may have landed: undo it, or tell the caller that the outcome is unknown."
                    + " If a later write does undo it, say so in undoing(...).",
            "Do all of the work in one transaction or undo it, and call a commit with no answer unknown."
                    + " If a later write does undo it, say so in undoing(...)."),
    MISSING_EFFECT("Keep the work until its write is acknowledged. If it is only slow, raise settleWithin(...)."),
    STALE_OVERWRITE("Have the receiver refuse old writes, by a version or by a record of the cancellation."),
    UNSAFE_RETRY("Wait for Retry-After, and within one request give up after a few attempts."),
    NO_RECOVERY(
            "Look for a lock, permit, connection or flag that the failure's path doesn't give back, or for a worker that it stops."),
    CHECK_FAILED("Handle this failure in the application, or allow for it in the test."),
    WRONG_STATE(
            "Work each value out once, so that every attempt sends the same, and let a key or a version stop a second write.",
            "Make a retry end with what one attempt would have written. Against a second write, store the request's id"
                    + " with the first, in one transaction or script."),
    UNRESOLVED_OUTCOME(
            "Let a repeated request find the work that is done, or else do it, and answer with that. Never store a passing error as the answer."),
    RACE_ANOMALY(
            "Let the receiver decide, with an Idempotency-Key made from the business identity, or hold a lock from the check to the write.",
            "Don't decide on a value that was read earlier. Use a unique index, a lock (SELECT ... FOR UPDATE, SET NX), a version, or an update with its condition in it.");

    private final String advice;
    private final String adviceForStores;

    Kind(String advice) {
        this(advice, advice);
    }

    Kind(String advice, String adviceForStores) {
        this.advice = advice;
        this.adviceForStores = adviceForStores;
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

    String advice() {
        return advice;
    }

    /** No header helps in the application's own stores, and no unique key in a broker or a mailbox. */
    String adviceAbout(Change change) {
        if (this == DUPLICATE_EFFECT && change.is(Origin.Trait.MESSAGE)) {
            return "Store the message with the work that causes it, and send it once that has committed. Send it unchanged"
                    + " each time, with one id (a Message-ID or an event id), so that its receiver can drop a copy.";
        }
        return change.is(Origin.Trait.REMOTE) ? advice : adviceForStores;
    }
}
