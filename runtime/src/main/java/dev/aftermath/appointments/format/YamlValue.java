package dev.aftermath.appointments.format;

import static java.util.stream.Collectors.joining;

import dev.aftermath.appointments.InvalidScenario;
import dev.aftermath.appointments.Word;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value that is read as its key requires, however it was quoted: {@code "3"} may be a number, and {@code 10:30} a text.
 *
 * @param name what errors call it
 */
record YamlValue(String file, String name, Node node) {
    private static final int MAX_LABEL = 1000;
    private static final int MAX_QUOTED = 60;
    private static final Pattern WHOLE = Pattern.compile("([-+]?\\d+)(?:\\.0)?");

    int line() {
        return node.getStartMark().getLine() + 1;
    }

    InvalidScenario invalid(String problem) {
        return new InvalidScenario(file, line(), problem);
    }

    InvalidScenario mustBe(String what) {
        String found = node instanceof ScalarNode scalar
                ? quote(scalar.getValue())
                : node instanceof SequenceNode ? "a list" : "a mapping";
        return invalid("Found " + found + " for " + name + ". Write " + what + ".");
    }

    boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean is(String word) {
        return node instanceof ScalarNode scalar && scalar.getValue().strip().equalsIgnoreCase(word);
    }

    String text() {
        return scalar("a text, in quotes if it starts with a bracket");
    }

    /** A text that goes into requests and keys: an id, a name or a slot. */
    String label() {
        String text = text();
        if (isNull()
                || text.isBlank()
                || text.length() > MAX_LABEL
                || text.codePoints().anyMatch(YamlValue::unprintable)) {
            throw mustBe("one line of 1 to 1,000 printable characters");
        }
        return text;
    }

    long number(long min, long max) {
        Matcher digits = WHOLE.matcher(
                node instanceof ScalarNode scalar ? scalar.getValue().strip().replace("_", "") : "");
        if (digits.matches() && digits.group(1).length() <= MAX_QUOTED) {
            BigInteger number = new BigInteger(digits.group(1));
            if (number.bitLength() < Long.SIZE && number.longValue() >= min && number.longValue() <= max) {
                return number.longValue();
            }
        }
        throw mustBe(String.format(Locale.ROOT, "a whole number from %d to %d", min, max));
    }

    int atLeast(int min) {
        return (int) number(min, Integer.MAX_VALUE);
    }

    boolean flag() {
        return switch (scalar("true or false").strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw mustBe("true or false");
        };
    }

    <W extends Word> W word(W[] choices) {
        return oneOf(List.of(choices), Word::word);
    }

    <T> T oneOf(List<T> choices, Function<T, String> spelling) {
        for (T choice : choices) {
            if (is(spelling.apply(choice))) {
                return choice;
            }
        }
        throw mustBe((choices.size() > 1 ? "one of " : "")
                + choices.stream().map(spelling).collect(joining(", ")));
    }

    List<YamlValue> items() {
        if (!(node instanceof SequenceNode sequence)) {
            throw mustBe("a list, such as [a, b] or lines that start with '- '");
        }
        String item = "an entry of " + name;
        return sequence.getValue().stream()
                .map(value -> new YamlValue(file, item, value))
                .toList();
    }

    <T> List<T> list(Function<YamlValue, T> read) {
        return items().stream().map(read).toList();
    }

    /** A mapping with no other keys than these. */
    YamlMapping mapping(String... keys) {
        return new YamlMapping(this).only(List.of(keys));
    }

    /** A user's text, made fit for one line of a message. */
    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        text.codePoints().limit(MAX_QUOTED).forEach(c -> quoted.appendCodePoint(unprintable(c) ? '?' : c));
        return quoted + (text.codePointCount(0, text.length()) > MAX_QUOTED ? "...'" : "'");
    }

    private static boolean unprintable(int c) {
        return Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE;
    }

    private String scalar(String wanted) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw mustBe(wanted);
    }
}
