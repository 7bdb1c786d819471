package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Field;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a vendor takes the idempotency key of a request: in one header or one field, or else under any usual name. */
public record Idempotency(@Nullable String header, @Nullable Field field) {

    public static final Idempotency USUAL = new Idempotency(null, null);

    public static final String KEY = "Idempotency-Key";

    /** Is {@code true} on a reply that repeats an earlier one, and so had no effect. */
    public static final String REPLAYED = "Idempotent-Replayed";

    private static final Pattern USUAL_NAME =
            Pattern.compile("(?i).*idempoten(cy|ce)[-_]?(key|token|id)|PayPal-Request-Id");
    private static final Pattern SETTING = Pattern.compile("(?i)\\s*(header|field)\\s*:\\s*(\\S+)\\s*");

    /** Reads the value of a property: {@code header:X-Request-Id} or {@code field:clientToken}. */
    public static Idempotency parse(String property, String value) {
        Matcher setting = SETTING.matcher(value);
        if (!setting.matches()) {
            throw new IllegalArgumentException(
                    property + " is '" + value + "'. Write it as header:X-Request-Id or as field:clientToken.");
        }
        return setting.group(1).equalsIgnoreCase("header")
                ? new Idempotency(setting.group(2), null)
                : new Idempotency(null, new Field(setting.group(2)));
    }

    public Optional<String> keyOf(Collection<Map.Entry<String, String>> headers, Supplier<JsonNode> body) {
        if (field != null) {
            return field.text(body.get()).filter(key -> !key.isBlank());
        }
        Optional<String> inHeader = headers.stream()
                .filter(line -> header == null ? isUsual(line.getKey()) : header.equalsIgnoreCase(line.getKey()))
                .map(Map.Entry::getValue)
                .filter(key -> !key.isBlank())
                .findFirst();
        if (inHeader.isPresent() || header != null) {
            return inHeader;
        }
        return body.get()
                .propertyStream()
                .filter(each -> isUsual(each.getKey()) && !each.getValue().isNull())
                .map(each -> each.getValue().asText())
                .filter(key -> !key.isBlank())
                .findFirst();
    }

    private static boolean isUsual(String name) {
        return USUAL_NAME.matcher(name).matches();
    }
}
