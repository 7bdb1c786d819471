package dev.aftermath.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Digest;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.regex.Pattern;

/**
 * What a retry has in common with the call that it repeats: the request, less what a client makes anew for each
 * attempt. That is a signature in the query, and the time of sending in the query or the body.
 */
record RetryKey(String method, String path, String body) {
    private static final Pattern SIGNING = Pattern.compile(
            "(?i)(?<=[?&])((?:[\\w-]*[-_])?(?:sig|signature|hmac|nonce|timestamp|ts|expires|access_token)|x-amz-date)=[^&]*");
    // ISO 8601 with an offset, or seconds or milliseconds since 1970. The look-ahead leaves most places at once.
    private static final Pattern TIME = Pattern.compile(
            "(?=\\d{4})(?:\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[+-]\\d\\d:\\d\\d)|(?<![\\w.])(\\d{13}|\\d{10}(\\.\\d{1,9})?)(?![\\w.]))");
    private static final Duration JUST_NOW = Duration.ofMinutes(1);

    static RetryKey of(CallRecord call) {
        String method = call.head().method();

        String path = unstamped(unsigned(call.path()), call.startedAt());
        String body = call.body();
        String unstamped =
                call.bodyCut() || call.requestBody().isMultipart() ? body : unstamped(body, call.startedAt());
        return new RetryKey(
                method, path, unstamped.equals(body) ? call.fingerprint() : Digest.of(UTF_8.encode(unstamped)));
    }

    static String unsigned(String path) {
        return path.indexOf('?') < 0 ? path : SIGNING.matcher(path).replaceAll("$1=");
    }

    /** Any other time, such as that of a booking, is part of what is asked for. */
    private static String unstamped(String text, Instant sent) {
        // A form and a query escape these two.
        return TIME.matcher(text.replace("%3A", ":").replace("%2B", "+"))
                .replaceAll(time -> isNear(time.group(), sent) ? "" : "$0");
    }

    private static boolean isNear(String time, Instant sent) {
        try {
            return Duration.between(parse(time), sent).abs().compareTo(JUST_NOW) < 0;
        } catch (DateTimeException noTime) {
            return false;
        }
    }

    private static Instant parse(String time) {
        return time.contains("T")
                ? OffsetDateTime.parse(time).toInstant()
                : Instant.ofEpochSecond(Long.parseLong(time.substring(0, 10)));
    }
}
