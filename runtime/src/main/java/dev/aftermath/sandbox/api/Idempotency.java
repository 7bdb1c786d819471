package dev.aftermath.sandbox.api;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a vendor takes the idempotency key of a request: in one header or one field, or else under any usual name.
 *
 * @param scope what else must be equal for two keys to be one: {@code path}, or headers by their names
 */
public record Idempotency(@Nullable String header, @Nullable Field field, List<String> scope) {

    public static final Idempotency USUAL = new Idempotency(null, null);

    public static final String KEY = "Idempotency-Key";

    /** Is {@code true} on a reply that repeats an earlier one, and so had no effect. */
    public static final String REPLAYED = "Idempotent-Replayed";

    private static final Pattern USUAL_NAME =
            Pattern.compile("(?i).*idempoten(cy|ce)[-_]?(key|token|id)|PayPal-Request-Id");
    private static final Pattern SETTING =
            Pattern.compile("(?i)(?:(header|field)\\s*:\\s*(\\S+))?((?:(?:^|\\s+)per:\\S+)*)");

    /** For keys that hold across the whole API. */
    public Idempotency(@Nullable String header, @Nullable Field field) {
        this(header, field, List.of());
    }

    /** Reads the value of a property, such as {@code field:clientToken} or {@code header:X-Request-Id per:path}. */
    public static Idempotency parse(String property, String value) {
        Matcher setting = SETTING.matcher(value.strip());
        if (!setting.matches()) {
            throw new IllegalArgumentException(
                    property + " is '" + value
                            + "'. Write it as header:X-Request-Id or as field:clientToken. To narrow its scope, add per:path or per:HEADER.");
        }
        return new Idempotency(
                "header".equalsIgnoreCase(setting.group(1)) ? setting.group(2) : null,
                "field".equalsIgnoreCase(setting.group(1)) ? new Field(setting.group(2)) : null,
                Stream.of(setting.group(3).split("(?i)\\s*per:", -1)).skip(1).toList());
    }

    public boolean namesAPlace() {
        return header != null || field != null;
    }

    /** With the other's place, unless it names one itself. */
    public Idempotency orAt(Idempotency other) {
        return namesAPlace() ? this : new Idempotency(other.header, other.field, scope);
    }

    /** A request's key together with its scope. */
    public Optional<String> scopedKeyOf(
            String method, String path, Collection<Map.Entry<String, String>> headers, Supplier<JsonNode> body) {
        Function<String, String> valueOf = part -> part.equalsIgnoreCase("path")
                ? method + " " + path
                : headers.stream()
                        .filter(line -> part.equalsIgnoreCase(line.getKey()))
                        .map(Map.Entry::getValue)
                        .collect(joining(", "));
        return keyOf(headers, body)
                .map(key -> Stream.concat(scope.stream().map(valueOf), Stream.of(key))
                        .collect(joining("\n")));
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

    public static boolean isUsual(String name) {
        return USUAL_NAME.matcher(name).matches();
    }
}
