package dev.aftermath.protocol.http;

import dev.aftermath.history.CallRecord;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads {@code Retry-After}, which holds seconds or a date (RFC 9110, section 10.2.3). */
final class RetryAfter {
    private static final BigInteger MOST_SECONDS = BigInteger.valueOf(Integer.MAX_VALUE);

    private RetryAfter() {}

    /** The wait that a call's reply asked for, from {@link CallRecord#refusedAt}. A value that can't be read asks for none. */
    static Duration of(CallRecord call) {
        return call.clientReply()
                .headers()
                .get("Retry-After")
                .map(String::strip)
                .map(value -> value.matches("\\d+")
                        ? Duration.ofSeconds(
                                new BigInteger(value).min(MOST_SECONDS).longValue())
                        : until(value, call.refusedAt()))
                .filter(wait -> !wait.isNegative())
                .orElse(Duration.ZERO);
    }

    private static Duration until(String date, Instant now) {
        String withoutWeekday = date.substring(date.indexOf(' ') + 1);
        try {
            return Duration.between(now, dates(now).parse(withoutWeekday, Instant::from));
        } catch (DateTimeParseException malformed) {
            return Duration.ZERO;
        }
    }

    /** The three forms of section 5.6.7. A year of two digits is at most 50 years ahead, and a minute may have a leap second. */
    private static DateTimeFormatter dates(Instant now) {
        return new DateTimeFormatterBuilder()
                .appendPattern("[d MMM uuuu HH:mm:ss 'GMT'][MMM ppd HH:mm:ss uuuu][dd-MMM-")
                .appendValueReduced(
                        ChronoField.YEAR, 2, 2, now.atZone(ZoneOffset.UTC).getYear() - 49)
                .appendPattern(" HH:mm:ss 'GMT'")
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.LENIENT)
                .withZone(ZoneOffset.UTC);
    }
}
