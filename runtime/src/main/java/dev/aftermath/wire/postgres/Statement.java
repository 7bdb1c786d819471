package dev.aftermath.wire.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.history.Change;
import dev.aftermath.history.Secrets;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One SQL statement, read just far enough to name it.
 *
 * @param command its first keyword, or the one after its {@code WITH} list, in the usual spelling
 * @param subject the table that it writes, or the savepoint or prepared transaction that it names
 * @param text its SQL, or only its command where that may hold a password
 * @param upserts whether it is an {@code INSERT} that may update instead
 * @param parameters a digest of the values that are bound to it, if any are
 */
record Statement(String command, String subject, String text, boolean upserts, String parameters) {
    static final Statement EMPTY = new Statement("EMPTY", "", "", false, "");
    static final String ROLLBACK_TO = "ROLLBACK TO";

    // The manual's chapter "Lexical Structure". A nested comment ends early here, which can only misname a call.
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\n]*+|/\\*.*?\\*/)|[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|(?<tag>\\$(?:[\\p{L}_]\\w*+)?\\$).*?\\k<tag>"
                    + "|(?:[\\p{L}\\d_][\\p{L}\\d_$]*+|\"[^\"]*+\"|\\.)++|[();]",
            Pattern.DOTALL);
    private static final Set<String> DATA = Set.of("SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "VALUES", "TABLE");
    private static final Set<String> READS = Set.of(
            "SELECT",
            "VALUES",
            "TABLE",
            "SHOW",
            "SET",
            "RESET",
            "BEGIN",
            "ROLLBACK",
            ROLLBACK_TO,
            "SAVEPOINT",
            "RELEASE",
            "EMPTY",
            "FETCH",
            "DECLARE",
            "CLOSE",
            "EXPLAIN",
            "DISCARD",
            "DEALLOCATE",
            "LISTEN",
            "UNLISTEN");
    private static final Set<String> FILLERS = Set.of("INTO", "FROM", "ONLY", "TABLE");
    private static final Pattern CREDENTIAL = Pattern.compile("(?i)passw|pwd|://[^/\\s:@]*+:[^/\\s@]*+@");

    /** The statements of a query, with none for an empty one. */
    static List<Statement> allIn(String sql) {
        List<Statement> statements = new ArrayList<>();
        List<String> words = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            char first = sql.charAt(token.start());
            if (first == '(' || first == ')') {
                // A query may itself stand in parentheses.
                depth = Math.max(0, depth + (first == ')' ? -1 : words.isEmpty() ? 0 : 1));
            } else if (depth == 0 && first == ';') {
                add(statements, words, sql.substring(start, token.start()));
                start = token.end();
            } else if (depth == 0 && token.start("comment") < 0) {
                words.add(token.group());
            }
        }
        add(statements, words, sql.substring(start));
        return statements;
    }

    private static void add(List<Statement> statements, List<String> words, String sql) {
        if (!words.isEmpty()) {
            statements.add(of(words, sql.strip()));
            words.clear();
        }
    }

    private static Statement of(List<String> words, String sql) {
        List<String> keywords =
                words.stream().map(word -> word.toUpperCase(Locale.ROOT)).toList();
        int at = keywords.get(0).equals("WITH") ? indexOf(keywords, 0, DATA::contains) : 0;
        String command = command(keywords.subList(at < words.size() ? at : 0, words.size()));
        int table = indexOf(keywords, at + 1, word -> !FILLERS.contains(word));
        String subject = switch (command) {
            case "INSERT", "UPDATE", "DELETE", "MERGE", "COPY" -> table < words.size() ? name(words.get(table)) : "";
            case "SAVEPOINT", "RELEASE", ROLLBACK_TO, "PREPARE TRANSACTION", "COMMIT PREPARED", "ROLLBACK PREPARED" ->
                name(words.get(words.size() - 1));
            default -> "";
        };
        boolean secret = !DATA.contains(command) && CREDENTIAL.matcher(sql).find();
        return new Statement(
                command,
                subject,
                secret ? command + " " + Secrets.MASK : sql,
                Collections.indexOfSubList(keywords, List.of("DO", "UPDATE")) >= 0,
                "");
    }

    private static String command(List<String> keywords) {
        String first = keywords.get(0);
        String two = keywords.size() > 1 ? first + " " + keywords.get(1) : first;
        if (two.equals("PREPARE TRANSACTION") || two.equals("COMMIT PREPARED") || two.equals("ROLLBACK PREPARED")) {
            return two;
        }
        return switch (first) {
            case "START" -> "BEGIN";
            case "END" -> "COMMIT";
            case "ABORT", "ROLLBACK" -> keywords.contains("TO") ? ROLLBACK_TO : "ROLLBACK";
            default -> first;
        };
    }

    private static int indexOf(List<String> words, int from, Predicate<String> wanted) {
        return IntStream.range(from, words.size())
                .filter(i -> wanted.test(words.get(i)))
                .findFirst()
                .orElse(words.size());
    }

    private static String name(String word) {
        return word.contains("\"") || word.contains("'") ? word : word.toLowerCase(Locale.ROOT);
    }

    /** Its SQL with each string constant masked, since any of them may be a credential. */
    String withoutStrings() {
        return TOKEN.matcher(text)
                .replaceAll(token -> token.group().matches("(?s)([eE]?'|\\$).*") ? "'" + Secrets.MASK + "'" : "$0");
    }

    /** What the history keeps. A digest stands for constants that may be credentials, so that two calls still compare. */
    String shown() {
        String masked = CREDENTIAL.matcher(text).find() ? withoutStrings() : text;
        return masked.equals(text) ? toString() : masked + " -- parameters " + digest();
    }

    String digest() {
        return Change.digest(UTF_8.encode(toString()));
    }

    boolean writes() {
        return !READS.contains(command);
    }

    boolean begins() {
        return command.equals("BEGIN");
    }

    /** Whether the transaction is over after it, even where it fails. */
    boolean endsTransaction() {
        return command.equals("COMMIT") || command.equals("ROLLBACK") || command.equals("PREPARE TRANSACTION");
    }

    /** This statement as it runs with these parameters, of which only a digest is kept. */
    Statement bound(ByteBuffer values) {
        return new Statement(command, subject, text, upserts, Change.digest(values));
    }

    @Override
    public String toString() {
        return parameters.isEmpty() ? text : text + " -- parameters " + parameters;
    }
}
