package dev.aftermath.fault;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of a fault's text form: each a name, or {@code name:value}. A value with a space or a quote is a JSON string. */
final class Terms {

    private static final Pattern TERM =
            Pattern.compile("\\G\\s*([A-Za-z-]+)(?::(\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s\"]+))?(?=\\s|$)");
    private static final Pattern BARE = Pattern.compile("[!#-~]+");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?)(ms|s)");
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, Deque<String>> values = new LinkedHashMap<>();

    Terms(String text) {
        Matcher term = TERM.matcher(text);
        int end = 0;
        while (term.find()) {
            values.computeIfAbsent(term.group(1), name -> new ArrayDeque<>())
                    .add(unquote(Objects.requireNonNullElse(term.group(2), "")));
            end = term.end();
        }
        if (!text.substring(end).isBlank()) {
            throw new IllegalArgumentException("'" + text.substring(end).strip()
                    + "' is not a word or name:value. Put a value with spaces in double quotes.");
        }
    }

    private static String unquote(String value) {
        try {
            return value.startsWith("\"") ? JSON.readValue(value, String.class) : value;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(value + " is not a JSON string.", e);
        }
    }

    static String term(String name, Object value) {
        String text = value instanceof Duration duration
                ? BigDecimal.valueOf(duration.toNanos(), 6).stripTrailingZeros().toPlainString() + "ms"
                : value.toString();
        return name + ":" + (BARE.matcher(text).matches() ? text : new TextNode(text).toString());
    }

    /** The first name that hasn't been taken. */
    Optional<String> next() {
        return values.keySet().stream().findFirst();
    }

    Optional<String> take(String name) {
        List<String> all = takeAll(name);
        if (all.size() > 1) {
            throw new IllegalArgumentException("'" + name + "' is given twice.");
        }
        return all.stream().findFirst();
    }

    List<String> takeAll(String name) {
        Deque<String> all = values.remove(name);
        return all == null ? List.of() : List.copyOf(all);
    }

    /** Takes a word that has no value. */
    boolean flag(String name) {
        Optional<String> value = take(name);
        if (value.isPresent() && !value.get().isEmpty()) {
            throw new IllegalArgumentException("'" + name + "' takes no value.");
        }
        return value.isPresent();
    }

    Optional<Long> number(String name) {
        return take(name).map(value -> number(name, value, 18));
    }

    Optional<Integer> count(String name) {
        return take(name).map(value -> (int) number(name, value, 9));
    }

    static long number(String name, String value, int digits) {
        if (!value.matches("\\d{1," + digits + "}")) {
            throw new IllegalArgumentException(
                    "'" + name + "' needs a whole number of up to " + digits + " digits, not '" + value + "'.");
        }
        return Long.parseLong(value);
    }

    Optional<Duration> duration(String name) {
        return take(name).map(value -> {
            Matcher matcher = DURATION.matcher(value);
            if (!matcher.matches()) {
                throw new IllegalArgumentException(
                        "'" + name + "' needs a time such as 250ms or 2s, not '" + value + "'.");
            }
            Duration amount = Duration.parse("PT" + matcher.group(1) + "S");
            return matcher.group(2).equals("s") ? amount : amount.dividedBy(1000);
        });
    }
}
