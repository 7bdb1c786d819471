package dev.aftermath.history;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The headers of idempotent requests, as payment APIs spell them. */
public final class Idempotency {
    public static final String KEY = "Idempotency-Key";
    /** Is {@code true} on a reply that repeats an earlier one, and so had no effect. */
    public static final String REPLAYED = "Idempotent-Replayed";

    private static final Pattern ANY_KEY = Pattern.compile("(?i).*idempoten(cy|ce)-?(key|token|id)|PayPal-Request-Id");

    private Idempotency() {}

    /** A request's key, under the standard's name or a vendor's own. */
    public static Optional<String> keyIn(Headers headers) {
        return headers.lines().stream()
                .filter(line -> ANY_KEY.matcher(line.getKey()).matches()
                        && !line.getValue().isBlank())
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
