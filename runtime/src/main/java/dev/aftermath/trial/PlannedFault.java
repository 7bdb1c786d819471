package dev.aftermath.trial;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Selector;
import dev.aftermath.history.CallName;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One item of the menu: what happens to a call and, where it persists, to each retry until the run's claim.
 * Its text is an action, {@code ACTION always} or {@code ACTION then ACTION}.
 */
public record PlannedFault(Fault first, @Nullable Fault retries) {
    /** The operation of a request to a pool. */
    public static final String ACQUIRE = "ACQUIRE";

    private static final String ALWAYS = " always";
    private static final String THEN = " then ";
    private static final String TOO_MANY_REQUESTS = "responds-with:429";
    private static final Fault RATE_LIMIT = Fault.parse(TOO_MANY_REQUESTS + " header:\"Retry-After: 1\"");

    public PlannedFault {
        if (retries != null && exhaustsPool(first) != exhaustsPool(retries)) {
            throw new IllegalArgumentException(
                    "exhausts-pool acts on a pool, and no other action does, so none can come before or after it. Give them as separate items.");
        }
    }

    public static PlannedFault parse(String text) {
        String words = text.strip();
        if (words.endsWith(ALWAYS)) {
            Fault fault = fault(words.substring(0, words.length() - ALWAYS.length()));
            return new PlannedFault(fault, fault);
        }
        // The look-ahead spares the word inside a quoted body or header.
        String[] parts = words.split(THEN + "(?=[^\"]*+(?:\"[^\"]*+\"[^\"]*+)*+$)", 2);
        return new PlannedFault(fault(parts[0]), parts.length == 2 ? fault(parts[1]) : null);
    }

    private static Fault fault(String text) {
        Fault fault = text.strip().equals(TOO_MANY_REQUESTS) ? RATE_LIMIT : Fault.parse(text);
        if (!fault.selector().equals(Selector.ALL)
                || fault.action() instanceof Action.Outage
                || (fault.action() instanceof Action.Overload && !exhaustsPool(fault))
                || fault.action() instanceof Action.RateLimits) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not an action on one call, and the explorer picks the calls itself."
                            + " Give an action such as resets, loses-reply or responds-with:503.");
        }
        return fault;
    }

    public boolean exhaustsPool() {
        return exhaustsPool(first);
    }

    private static boolean exhaustsPool(Fault fault) {
        return fault.action() == Action.Overload.EXHAUSTS_POOL;
    }

    /** Only a pool can be exhausted, and nothing else can be done to one. */
    public boolean fits(CallName call) {
        return exhaustsPool() == asksPool(call);
    }

    public static boolean asksPool(CallName call) {
        return call.operation().equals(ACQUIRE);
    }

    /** Its text, that of each of its actions, and their words. */
    public Stream<String> names() {
        return Stream.concat(
                Stream.of(toString()),
                Stream.of(first, retries)
                        .filter(Objects::nonNull)
                        .flatMap(fault -> Stream.of(text(fault), fault.action().word())));
    }

    public boolean needsHttp() {
        return first.needsHttp() || (retries != null && retries.needsHttp());
    }

    @Override
    public String toString() {
        return text(first) + (retries == null ? "" : retries.equals(first) ? ALWAYS : THEN + text(retries));
    }

    private static String text(Fault fault) {
        return fault.equals(RATE_LIMIT) ? TOO_MANY_REQUESTS : fault.toString();
    }
}
