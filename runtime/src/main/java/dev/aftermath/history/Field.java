package dev.aftermath.history;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** A field of a JSON record. Dots lead into nested objects: {@code metadata.orderId}. */
public record Field(String name) {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?([eE][+-]?\\d{1,3})?");

    /** Its value in a record, or a missing node. */
    public JsonNode in(JsonNode record) {
        if (record.has(name)) {
            return record.get(name);
        }
        JsonNode value = record;
        for (String step : name.split("\\.", -1)) {
            value = value.path(step);
        }
        return value;
    }

    /** Its value as text, so that 7 and "7" are one. Nothing where it is missing or null. */
    public Optional<String> text(JsonNode record) {
        JsonNode value = in(record);
        if (value.isMissingNode() || value.isNull()) {
            return Optional.empty();
        }
        return Optional.of(value.isValueNode() ? value.asText() : value.toString());
    }

    /** Its value as a version: a number, or an ISO 8601 time with an offset. Nothing where it is neither. */
    public Optional<BigDecimal> version(JsonNode record) {
        return text(record)
                .flatMap(text -> NUMBER.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : time(text));
    }

    /** Whether both records have a version, and the first one's is lower. */
    public boolean lower(JsonNode record, JsonNode than) {
        return version(record)
                .flatMap(mine -> version(than).map(theirs -> mine.compareTo(theirs) < 0))
                .orElse(false);
    }

    private static Optional<BigDecimal> time(String text) {
        try {
            Instant time = OffsetDateTime.parse(text).toInstant();
            return Optional.of(BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9)));
        } catch (DateTimeParseException notATime) {
            return Optional.empty();
        }
    }
}
