package dev.aftermath.history;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the calls of one target mean. It is all that trials and checks know of a protocol. */
public interface CallSemantics {

    /** For calls that have no meaning beyond their heads. */
    CallSemantics PLAIN = new CallSemantics() {};

    enum Role {
        READ,
        WRITE,
        /** The client library sends it of its own accord, as a log-in or a heartbeat. It is neither faulted nor judged. */
        HOUSEKEEPING
    }

    /**
     * A request with an idempotency key.
     *
     * @param content equal for two requests that may share a key
     */
    record Keyed(String key, Supplier<JsonNode> content) {}

    /** Whether a call picks records by its server's clock. */
    enum ClockUse {
        NONE,
        /** It compares a time with that clock. */
        DEADLINE,
        /** It reckons with that clock too, so that a time in the past may not be due yet. */
        AGE
    }

    default ClockUse clockUse(CallRecord call) {
        return ClockUse.NONE;
    }

    default Role role(CallRecord call) {
        if (call.head().housekeeping()) {
            return Role.HOUSEKEEPING;
        }
        return call.head().write() ? Role.WRITE : Role.READ;
    }

    /** Its name in plans and stories. It is the same in every trial. */
    default String name(CallRecord call) {
        return call.operation();
    }

    /** Whether it only opens a transaction. A driver may or may not wait for its reply before it sends the next call. */
    default boolean begins(CallRecord call) {
        return false;
    }

    /** Whether it only ends a transaction that has failed. */
    default boolean rollsBack(CallRecord call) {
        return false;
    }

    /** The fault that keeps a write from its server, and that the client library doesn't retry for long. */
    default String refusal() {
        return "resets";
    }

    /** Equal for a call and its retries. */
    default String retryKey(CallRecord call) {
        return call.head().method() + " " + call.path() + " " + call.fingerprint();
    }

    default Optional<Keyed> keyed(CallRecord call) {
        return Optional.empty();
    }

    /** What the client was told, in the protocol's own words. */
    default String result(CallRecord call) {
        if (call.status() == 0) {
            return "no reply";
        }
        return call.status() < 400 ? "ok" : "error";
    }

    /** Whether the client got no reply, or one that says to try again. */
    default boolean invitesRetry(CallRecord call) {
        return call.status() == 0 || call.status() >= 400;
    }

    /** The wait that its reply asked for, from {@link CallRecord#refusedAt}. */
    default Duration retryAfter(CallRecord call) {
        return Duration.ZERO;
    }

    /** The words of the faults that the explorer tries on it by default, the simplest first. */
    default List<String> faults(CallRecord call, Role role) {
        return role == Role.WRITE ? List.of("resets", "loses-reply", "loses-reply always") : List.of("resets");
    }

    /** The further faults that fit a write only after this earlier one, which a fault has struck. */
    default List<String> faultsOnARepeat(CallRecord call, CallRecord earlier) {
        return List.of();
    }

    /** The default faults of a protocol that has one usual error, for a call that may commit or for any other. */
    static List<String> faultsWith(String error, boolean commits) {
        String fails = "fails-with:" + error;
        return commits
                ? List.of("resets", "loses-reply", fails, "loses-reply always", fails + " always")
                : List.of("resets", fails);
    }

    /** These faults and, where the call's reply was streamed, the action {@code cut} after its first message. */
    static List<String> withStreamCut(List<String> faults, CallRecord call, String cut) {
        return call.replyStreamed()
                ? Stream.concat(faults.stream(), Stream.of(cut + " at:after-messages:1"))
                        .toList()
                : faults;
    }

    /** Whether a call that counts as a write is meant to change something. A query that calls a function only may. */
    default boolean meansToChange(CallRecord call) {
        return showsEffects();
    }

    /** Whether what its writes change is known, or can be inferred. */
    default boolean showsEffects() {
        return false;
    }

    /** The history with this target's effects added, where they can only be inferred from its calls. */
    default List<Entry> withInferredEffects(String target, List<Entry> history) {
        return history;
    }
}
