package dev.aftermath.effect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Json;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A record as a flat map of texts, so that a fresh id in one field doesn't hide a wrong amount in the next. */
public final class Values {

    /** The field in which a sandbox counts each action on a record, so that checks see it. No reply shows it. */
    public static final String ACTIONS = "_actions";

    private static final int MAX_ELEMENTS = 20;
    private static final int MAX_DEPTH = 20;
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?");
    // A date as ISO 8601 has it, or the seconds, milliseconds, microseconds or nanoseconds of the years 2020 to 2065.
    private static final Pattern TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ].*)?|(1[6-9]|2\\d)\\d{8}(\\d{3}){0,3}(\\.\\d+)?");

    private static final Pattern ZONE = Pattern.compile(".{19}[\\d.]*(Z|[+-](0\\d|1[0-4])(:[0-5]\\d)?)");
    private static final Pattern STATUS =
            Pattern.compile("(?i).*(status|state|outcome|result|phase|stage)(_?(code|id))?");

    private Values() {}

    /**
     * Nested fields are named {@code a.b}, elements {@code a[0]}, and the length of an array {@code a[]}. A text that holds
     * JSON counts as that JSON. Nulls are left out.
     */
    public static Map<String, String> of(JsonNode record) {
        Map<String, String> values = new LinkedHashMap<>();
        add("", record, 0, values);
        return values;
    }

    private static void add(String name, JsonNode node, int depth, Map<String, String> values) {
        JsonNode value = node.isTextual() && node.asText().startsWith("{") ? Json.orText(node.asText()) : node;
        if (value.isObject() && depth < MAX_DEPTH) {
            String prefix = name.isEmpty() ? "" : name + ".";
            value.properties().forEach(field -> add(prefix + field.getKey(), field.getValue(), depth + 1, values));
        } else if (value.isArray() && depth < MAX_DEPTH) {
            values.put(name + "[]", Integer.toString(value.size()));
            for (int i = 0; i < Math.min(value.size(), MAX_ELEMENTS); i++) {
                add(name + "[" + i + "]", value.get(i), depth + 1, values);
            }
        } else if (!value.isNull() && !value.isMissingNode()) {
            values.put(name, text(value));
        }
    }

    /** A value as text, in which 10, 10.0 and "10" are one. */
    public static String text(JsonNode value) {
        if (value.isBigDecimal() && Math.abs(value.decimalValue().scale()) <= 100) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        return value.isContainerNode() ? value.toString() : value.asText();
    }

    public static Optional<BigDecimal> number(String text) {
        return NUMBER.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : Optional.empty();
    }

    public static boolean isTime(String text) {
        return text.length() >= 10 && TIME.matcher(text).matches();
    }

    /** The minutes from one time to another of the same form and zone, or 0 where either is no time. */
    public static long minutesBetween(String from, String to) {
        return isTime(from) && isTime(to) ? (seconds(to) - seconds(from)) / 60 : 0;
    }

    /** A time, to the second. It is in this zone where it names none. */
    public static Optional<Instant> instant(String text, ZoneId local) {
        if (!isTime(text)) {
            return Optional.empty();
        }
        Matcher zone = ZONE.matcher(text);
        Instant asUtc = Instant.ofEpochSecond(seconds(text));
        ZoneOffset offset = text.charAt(4) != '-'
                ? ZoneOffset.UTC
                : zone.matches()
                        ? ZoneOffset.of(zone.group(1))
                        : local.getRules().getOffset(asUtc);
        return Optional.of(asUtc.minusSeconds(offset.getTotalSeconds()));
    }

    private static long seconds(String time) {
        if (time.charAt(4) != '-') {
            return Long.parseLong(time.substring(0, 10));
        }
        try {
            LocalTime clock = time.length() < 19 ? LocalTime.MIDNIGHT : LocalTime.parse(time.substring(11, 19));
            return LocalDate.parse(time.substring(0, 10)).toEpochSecond(clock, ZoneOffset.UTC);
        } catch (DateTimeException onlyLooksLikeOne) {
            return 0;
        }
    }

    /** Whether a value may tell a status. One with a digit is an amount, a time or an id, unless its field is named like a status. */
    public static boolean isStatus(String field, String value) {
        return !value.isEmpty()
                && !value.contains("{id}")
                && (value.chars().noneMatch(Character::isDigit)
                        || STATUS.matcher(field).matches());
    }
}
