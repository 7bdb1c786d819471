package dev.aftermath.sandbox.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The regular expressions of schemas: whether a text matches one, and texts that are likely to. */
final class Patterns {
    private static final Map<String, Optional<Pattern>> COMPILED = new ConcurrentHashMap<>();
    private static final Pattern GROUP = Pattern.compile("\\((\\?(<?[=!]|<\\w+>|[a-z-]*:?))?");
    private static final Pattern CHARACTER =
            Pattern.compile("(?s)\\[(\\\\.|[^]\\\\])*+]|\\\\([pP]\\{[^}]*}|u\\p{XDigit}{4}|x\\p{XDigit}{2}|.)|.");
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d{1,6})(,(\\d{0,6}))?})[?+]?");
    private static final List<String> ALPHABETS = List.of(
            "123456789",
            "abcdefghijklmnopqrstuvwxyz",
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            "0",
            "-_.@:/+ !\"#$%&'()*,;<=>?[\\]^`{|}~");

    private final String regex;
    private final Random random;
    private int position;
    /** How many more repetitions than the least the open quantifiers may still take. */
    private int spare;

    private Patterns(String regex, Random random) {
        this.regex = regex;
        this.random = random;
    }

    /** A pattern is not anchored. One that Java can't read rules nothing out. */
    static boolean matches(String regex, String text) {
        return COMPILED.computeIfAbsent(regex, Patterns::compile)
                .map(pattern -> pattern.matcher(text).find())
                .orElse(true);
    }

    private static Optional<Pattern> compile(String regex) {
        try {
            return Optional.of(Pattern.compile(regex));
        } catch (PatternSyntaxException ofAnotherDialect) {
            return Optional.empty();
        }
    }

    /** Texts of many lengths, from {@code spare} repetitions on. Lookarounds are not heeded, so the caller checks each. */
    static Stream<String> samples(String regex, int spare, int minLength, long seed) {
        Patterns parser = new Patterns(regex, new Random(seed));
        Supplier<String> whole = parser.alternation();
        int lengths = minLength + spare + 20;
        return IntStream.range(0, 4 * lengths).mapToObj(attempt -> {
            parser.spare = (spare + attempt) % lengths;
            return whole.get();
        });
    }

    private Supplier<String> alternation() {
        List<List<Supplier<String>>> branches = new ArrayList<>(List.of(new ArrayList<>()));
        while (position < regex.length() && regex.charAt(position) != ')') {
            if (regex.charAt(position) == '|') {
                position++;
                branches.add(new ArrayList<>());
            } else {
                branches.get(branches.size() - 1).add(repeated(atom()));
            }
        }
        return () -> branches.get(random.nextInt(branches.size())).stream()
                .map(Supplier::get)
                .collect(Collectors.joining());
    }

    private Supplier<String> atom() {
        Optional<Matcher> group = take(GROUP);
        if (group.isPresent()) {
            Supplier<String> inner = alternation();
            position = Math.min(position + 1, regex.length());
            return group.get().group().matches(".*[=!]") ? () -> "" : inner;
        }
        String one = take(CHARACTER).orElseThrow().group();
        if (one.matches("[$^]|\\\\[bBAzZ]")) {
            return () -> "";
        }
        List<String> fitting = ALPHABETS.stream()
                .map(alphabet -> alphabet.chars()
                        .mapToObj(Character::toString)
                        .filter(character -> matches(one, character))
                        .toList())
                .filter(characters -> !characters.isEmpty())
                .findFirst()
                .orElse(List.of(one));
        return () -> fitting.get(random.nextInt(fitting.size()));
    }

    private Supplier<String> repeated(Supplier<String> atom) {
        Matcher quantifier = take(QUANTIFIER).orElse(null);
        if (quantifier == null) {
            return atom;
        }
        String sign = quantifier.group(1);
        int least = sign == null ? Integer.parseInt(quantifier.group(2)) : sign.equals("+") ? 1 : 0;
        int room;
        if (sign != null) {
            room = sign.equals("?") ? 0 : Integer.MAX_VALUE;
        } else if (quantifier.group(3) == null) {
            room = 0;
        } else {
            room = quantifier.group(4).isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(quantifier.group(4)) - least;
        }
        return () -> {
            int more = Math.max(0, Math.min(room, spare));
            spare -= more;
            return Stream.generate(atom).limit((long) least + more).collect(Collectors.joining());
        };
    }

    private Optional<Matcher> take(Pattern token) {
        Matcher matcher = token.matcher(regex).region(position, regex.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher);
    }
}
