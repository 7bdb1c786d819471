package dev.aftermath.time;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Stands in for the application's readings of the clock. Outside an exploration each makes just the call that it replaces. */
@SuppressWarnings({"JavaTimeDefaultTimeZone", "JavaUtilDate"}) // The application has chosen these.
public final class Clocks {
    private Clocks() {}

    private static boolean isAhead() {
        return !ApplicationTime.ahead().isZero();
    }

    @Replaces("java.lang.System.nanoTime")
    public static long nanoTime() {
        return ApplicationTime.nanoTime();
    }

    @Replaces("java.lang.System.currentTimeMillis")
    public static long currentTimeMillis() {
        return System.currentTimeMillis() + ApplicationTime.ahead().toMillis();
    }

    @Replaces("java.util.Calendar.getInstance")
    public static Calendar calendar() {
        Calendar calendar = Calendar.getInstance();
        if (isAhead()) {
            calendar.setTimeInMillis(currentTimeMillis());
        }
        return calendar;
    }

    @Replaces("java.time.Clock.systemUTC")
    public static Clock utc() {
        return new MovableClock(Clock.systemUTC());
    }

    @Replaces("java.time.InstantSource.system")
    public static InstantSource instantSource() {
        return utc();
    }

    @Replaces("java.time.Clock.systemDefaultZone")
    public static Clock local() {
        return new MovableClock(Clock.systemDefaultZone());
    }

    @Replaces("java.time.Clock.system")
    public static Clock in(ZoneId zone) {
        return new MovableClock(Clock.system(zone));
    }

    @Replaces("java.time.Instant.now")
    public static Instant instant() {
        return isAhead() ? utc().instant() : Instant.now();
    }

    @Replaces("java.time.LocalDate.now")
    public static LocalDate localDate() {
        return isAhead() ? LocalDate.now(local()) : LocalDate.now();
    }

    @Replaces("java.time.LocalDate.now")
    public static LocalDate localDate(ZoneId zone) {
        return isAhead() ? LocalDate.now(in(zone)) : LocalDate.now(zone);
    }

    @Replaces("java.time.LocalTime.now")
    public static LocalTime localTime() {
        return isAhead() ? LocalTime.now(local()) : LocalTime.now();
    }

    @Replaces("java.time.LocalTime.now")
    public static LocalTime localTime(ZoneId zone) {
        return isAhead() ? LocalTime.now(in(zone)) : LocalTime.now(zone);
    }

    @Replaces("java.time.LocalDateTime.now")
    public static LocalDateTime localDateTime() {
        return isAhead() ? LocalDateTime.now(local()) : LocalDateTime.now();
    }

    @Replaces("java.time.LocalDateTime.now")
    public static LocalDateTime localDateTime(ZoneId zone) {
        return isAhead() ? LocalDateTime.now(in(zone)) : LocalDateTime.now(zone);
    }

    @Replaces("java.time.OffsetDateTime.now")
    public static OffsetDateTime offsetDateTime() {
        return isAhead() ? OffsetDateTime.now(local()) : OffsetDateTime.now();
    }

    @Replaces("java.time.OffsetDateTime.now")
    public static OffsetDateTime offsetDateTime(ZoneId zone) {
        return isAhead() ? OffsetDateTime.now(in(zone)) : OffsetDateTime.now(zone);
    }

    @Replaces("java.time.ZonedDateTime.now")
    public static ZonedDateTime zonedDateTime() {
        return isAhead() ? ZonedDateTime.now(local()) : ZonedDateTime.now();
    }

    @Replaces("java.time.ZonedDateTime.now")
    public static ZonedDateTime zonedDateTime(ZoneId zone) {
        return isAhead() ? ZonedDateTime.now(in(zone)) : ZonedDateTime.now(zone);
    }

    private static final class MovableClock extends Clock {
        private final Clock real;

        MovableClock(Clock real) {
            this.real = real;
        }

        @Override
        public ZoneId getZone() {
            return real.getZone();
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return new MovableClock(real.withZone(zone));
        }

        @Override
        public Instant instant() {
            return real.instant().plus(ApplicationTime.ahead());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof MovableClock clock && real.equals(clock.real);
        }

        @Override
        public int hashCode() {
            return real.hashCode();
        }

        @Override
        public String toString() {
            return real.toString();
        }
    }
}
