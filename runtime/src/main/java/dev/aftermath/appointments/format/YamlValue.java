package dev.aftermath.appointments.format;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A value that is read as its key requires, however it was quoted: {@code "3"} may be a number, and {@code 10:30} a text. */
public final class YamlValue {
    private static final int MAX_LABEL = 1000;
    private static final int MAX_QUOTED = 60;
    private static final Pattern WHOLE = Pattern.compile("([-+]?\\d+)(?:\\.0)?");

    private final Syntax syntax;
    private final String name;
    private final Node node;

    YamlValue(Syntax syntax, String name, Node node) {
        this.syntax = syntax;
        this.name = name;
        this.node = node;
    }

    /** What errors call it. */
    public String name() {
        return name;
    }

    public int line() {
        return node.line();
    }

    public FormatException invalid(String problem) {
        return new FormatException(line(), problem);
    }

    public FormatException mustBe(String what) {
        String found = node instanceof Node.Scalar scalar
                ? quote(scalar.text())
                : node instanceof Node.Sequence ? "a list" : syntax.mapping;
        return invalid("Found " + found + " for " + name + ". Write " + what + ".");
    }

    public boolean isNull() {
        return node instanceof Node.Scalar scalar && scalar.isNull();
    }

    public boolean is(String word) {
        return node instanceof Node.Scalar scalar && scalar.text().strip().equalsIgnoreCase(word);
    }

    public String text() {
        return scalar("a text, in quotes if it starts with a bracket");
    }

    /** A text that goes into requests and keys: an id, a name or a slot. */
    public String label() {
        String text = text();
        if (isNull()
                || text.isBlank()
                || text.length() > MAX_LABEL
                || text.codePoints().anyMatch(YamlValue::unprintable)) {
            throw mustBe("one line of 1 to 1,000 printable characters");
        }
        return text;
    }

    public long number(long min, long max) {
        Matcher digits = WHOLE.matcher(
                node instanceof Node.Scalar scalar ? scalar.text().strip().replace("_", "") : "");
        if (digits.matches() && digits.group(1).length() <= MAX_QUOTED) {
            BigInteger number = new BigInteger(digits.group(1));
            if (number.bitLength() < Long.SIZE && number.longValue() >= min && number.longValue() <= max) {
                return number.longValue();
            }
        }
        throw mustBe(String.format(Locale.ROOT, "a whole number from %d to %d", min, max));
    }

    public int atLeast(int min) {
        return (int) number(min, Integer.MAX_VALUE);
    }

    public boolean flag() {
        return switch (scalar("true or false").strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw mustBe("true or false");
        };
    }

    /** A constant, which files spell in lower case. */
    public <E extends Enum<E>> E word(E[] choices) {
        return oneOf(List.of(choices), choice -> choice.name().toLowerCase(Locale.ROOT));
    }

    public <T> T oneOf(List<T> choices, Function<T, String> spelling) {
        for (T choice : choices) {
            if (is(spelling.apply(choice))) {
                return choice;
            }
        }
        throw mustBe((choices.size() > 1 ? "one of " : "")
                + choices.stream().map(spelling).collect(joining(", ")));
    }

    public List<YamlValue> items() {
        if (!(node instanceof Node.Sequence sequence)) {
            throw mustBe(syntax.listExample);
        }
        String item = "an entry of " + name;
        return sequence.items().stream().map(value -> child(item, value)).toList();
    }

    public <T> List<T> list(Function<YamlValue, T> read) {
        return items().stream().map(read).toList();
    }

    /** A mapping with no other keys than these. */
    public YamlMapping mapping(String... keys) {
        return new YamlMapping(this).only(List.of(keys));
    }

    Node node() {
        return node;
    }

    YamlValue child(String childName, Node child) {
        return new YamlValue(syntax, childName, child);
    }

    List<Node> keysAndValues() {
        if (node instanceof Node.Mapping mapping) {
            return mapping.keysAndValues();
        }
        throw mustBe(syntax.mappingExample);
    }

    /** A user's text, made fit for one line of a message. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("'");
        text.codePoints().limit(MAX_QUOTED).forEach(c -> quoted.appendCodePoint(unprintable(c) ? '?' : c));
        return quoted + (text.codePointCount(0, text.length()) > MAX_QUOTED ? "...'" : "'");
    }

    private static boolean unprintable(int c) {
        return Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE;
    }

    private String scalar(String wanted) {
        if (node instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw mustBe(wanted);
    }
}
