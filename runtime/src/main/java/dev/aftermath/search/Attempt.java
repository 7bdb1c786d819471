package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.history.CallRecord;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A call in a trial.
 *
 * @param sent the sequence number at which it began
 * @param write whether it may have an effect
 * @param fault the label of the fault that struck it
 * @param previous the failed call that it repeats
 * @param tries 1, or for a retry one more than its previous
 */
public record Attempt(
        CallName name,
        CallRecord call,
        long sent,
        boolean write,
        @Nullable String fault,
        @Nullable CallRecord previous,
        int tries) {

    // A recipient must accept the two obsolete forms too (RFC 9110, section 5.6.7).
    private static final DateTimeFormatter HTTP_DATE = new DateTimeFormatterBuilder()
            .appendPattern("[EEEE, dd-MMM-yy HH:mm:ss 'GMT'][EEE MMM ppd HH:mm:ss yyyy]")
            .appendOptional(DateTimeFormatter.RFC_1123_DATE_TIME)
            .toFormatter(Locale.US)
            .withZone(ZoneOffset.UTC);
    /** What a retry has in common with the call that it repeats. */
    record Request(int run, String target, String method, String path, String body) {
        static Request of(CallRecord call, int run) {
            return new Request(run, call.target(), call.head().method(), call.path(), call.fingerprint());
        }
    }

    /** Whether it ended in a way that invites a retry. An upstream's 404 is an answer, so asking again is polling. */
    boolean failed() {
        int status = call.status();
        boolean refused = status >= 400 && (fault != null || status >= 500 || Claim.ofStatus(status) == Claim.UNKNOWN);
        return call.finished() && (status == 0 || refused);
    }

    /** The wait that a reply asked for, in seconds or up to a date, from the start of its call. */
    static Duration retryAfter(CallRecord call) {
        return call.clientReply()
                .headers()
                .get("Retry-After")
                .map(String::strip)
                .map(value -> value.matches("\\d{1,9}")
                        ? Duration.ofSeconds(Long.parseLong(value))
                        : until(value, call.startedAt()))
                .filter(wait -> !wait.isNegative())
                .orElse(Duration.ZERO);
    }

    private static Duration until(String date, Instant from) {
        try {
            return Duration.between(from, HTTP_DATE.parse(date, Instant::from));
        } catch (DateTimeParseException malformed) {
            return Duration.ZERO;
        }
    }
}
