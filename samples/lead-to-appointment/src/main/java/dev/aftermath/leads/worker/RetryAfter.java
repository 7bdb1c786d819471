package dev.aftermath.leads.worker;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads {@code Retry-After}: seconds, or a date in any of three formats (RFC 9110, sections 10.2.3 and 5.6.7). */
final class RetryAfter {

    private static final BigInteger LAST_SECOND = BigInteger.valueOf(Long.MAX_VALUE - 1);

    private RetryAfter() {}

    /** The second that the value names, or {@code now} where it can't be read. */
    static long second(String value, long now) {
        if (value.matches("\\d+")) {
            return new BigInteger(value)
                    .add(BigInteger.valueOf(now))
                    .min(LAST_SECOND)
                    .longValue();
        }
        String afterWeekday = value.substring(value.indexOf(' ') + 1);
        try {
            return Instant.from(dates(now).parse(afterWeekday)).getEpochSecond();
        } catch (DateTimeException unreadable) {
            return now;
        }
    }

    /** A year of two digits is at most 50 years ahead. Being lenient lets a leap second through. */
    private static DateTimeFormatter dates(long now) {
        int year = Instant.ofEpochSecond(now).atOffset(ZoneOffset.UTC).getYear();
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern("[d MMM uuuu HH:mm:ss 'GMT'][MMM ppd HH:mm:ss uuuu]")
                .optionalStart()
                .appendPattern("dd-MMM-")
                .appendValueReduced(ChronoField.YEAR, 2, 4, year - 49)
                .appendPattern(" HH:mm:ss 'GMT'")
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.LENIENT)
                .withZone(ZoneOffset.UTC);
    }
}
