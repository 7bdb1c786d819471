package dev.aftermath.redact;

import java.util.regex.Pattern;

/** Tells the words of a path from its values. */
final class Segments {
    static final Pattern VARIABLE = Pattern.compile("\\{(\\w[\\w.-]*+)}");

    private static final Pattern VERSION = Pattern.compile("v\\d++");
    // Letters, and the punctuation of names such as chat.postMessage, _search, $batch and @me.
    private static final Pattern NAME = Pattern.compile("@?[\\p{L} _.:$~,()-]*+");
    private static final Pattern LETTERS = Pattern.compile("\\p{L}++");
    private static final Pattern TOO_LONG_FOR_A_WORD = Pattern.compile("\\p{Ll}{20}|\\p{Lu}{16}");
    private static final Pattern LONG_RUN = Pattern.compile("[\\w-]{20,}+");
    // A bot's number and token, as Telegram has them, 128 bits in hexadecimal, or a UUID.
    private static final Pattern KNOWN_SHAPE =
            Pattern.compile("(?i)^bot\\d++(:|%3A).|\\d(:|%3A)[\\w-]{30}|[0-9a-f]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){4}");
    private static final int SHORTEST_RANDOM = 8;
    private static final int SHORTEST_CREDENTIAL = 16;

    private Segments() {}

    /** Whether a segment is made of words and variables, or is a version such as {@code v2}. Any other may be a value. */
    static boolean isWord(String segment) {
        String literal = VARIABLE.matcher(segment).replaceAll("-");
        return VERSION.matcher(literal).matches()
                || (NAME.matcher(literal).matches()
                        && !TOO_LONG_FOR_A_WORD.matcher(literal).find()
                        && LETTERS.matcher(literal).results().noneMatch(run -> isRandom(run.group())));
    }

    /**
     * Whether a part of a declared template, or a parameter's name, is a credential that was pasted there. A digit
     * alone doesn't make it one: {@code oauth2} and {@code 2010-04-01} are the API's own names.
     */
    static boolean isCredential(String literal, String previous) {
        if (literal.chars().noneMatch(Character::isDigit)) {
            return !literal.contains("{") && !isWord(literal);
        }
        return KNOWN_SHAPE.matcher(literal).find()
                || LONG_RUN.matcher(literal).results().anyMatch(run -> isRandom(run.group()))
                || (literal.length() >= SHORTEST_CREDENTIAL && Secrets.isSecret(previous));
    }

    /** Words in camel case are mostly small letters, and constants have none. */
    private static boolean isRandom(String run) {
        long small = run.chars().filter(Character::isLowerCase).count();
        long capitals = run.chars().filter(Character::isUpperCase).count();
        long digits = run.chars().filter(Character::isDigit).count();
        return run.length() >= SHORTEST_RANDOM && small > 0 && capitals > 0 && 3 * (capitals + digits) >= run.length();
    }
}
