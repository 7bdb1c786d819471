package dev.aftermath.protocol.sql;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds what a statement does, and to which table. */
public final class Verbs {
    static final String ROLLBACK_TO = "ROLLBACK TO";
    static final Set<String> CHANGES_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "COPY", "REPLACE");

    private static final Set<String> QUERIES = Set.of("SELECT", "VALUES", "TABLE");
    private static final Set<String> FILLERS = Set.of(
            "INTO",
            "FROM",
            "ONLY",
            "BINARY",
            "OR",
            "REPLACE",
            "IGNORE",
            "ABORT",
            "FAIL",
            "ROLLBACK",
            "LOW_PRIORITY",
            "HIGH_PRIORITY",
            "DELAYED",
            "QUICK");
    private static final Set<String> AFTER_BEGIN =
            Set.of(";", "WORK", "TRANSACTION", "TRAN", "DEFERRED", "IMMEDIATE", "EXCLUSIVE");
    private static final Set<String> TWO_WORDS = Set.of("PREPARE TRANSACTION", "COMMIT PREPARED", "ROLLBACK PREPARED");
    private static final Set<String> CONTROLS = Set.of(
            "BEGIN",
            "COMMIT",
            "ROLLBACK",
            ROLLBACK_TO,
            "SAVEPOINT",
            "RELEASE",
            "PREPARE TRANSACTION",
            "COMMIT PREPARED",
            "ROLLBACK PREPARED");

    private Verbs() {}

    /** The tokens of the statement's main command, from its verb on, less those in parentheses. Takes no comments. */
    static List<Token> mainCommand(List<Token> tokens) {
        // H2 and Db2 return what a write made as SELECT ... FROM FINAL TABLE (INSERT ...).
        int start = IntStream.range(3, tokens.size())
                .filter(i -> tokens.get(i - 2).is("TABLE")
                        && Set.of("FINAL", "NEW", "OLD")
                                .contains(tokens.get(i - 3).keyword())
                        && CHANGES_ROWS.contains(tokens.get(i).keyword()))
                .findFirst()
                .orElse(0);
        List<Token> level = tokens.stream()
                .skip(start)
                .filter(token -> token.depth() <= tokens.get(start).depth())
                .toList();
        return level.subList(mainIn(level), level.size());
    }

    /** The table that a command writes, or the first that it reads. Empty where it has none. */
    static String table(String verb, List<Token> command) {
        int from = command.stream().map(Token::keyword).toList().indexOf("FROM");
        // MySQL may name an alias before the FROM of a DELETE.
        if (from >= 0 && (verb.equals("SELECT") || verb.equals("DELETE"))) {
            return tableAfter(command, from);
        }
        return CHANGES_ROWS.contains(verb) && (!verb.equals("COPY") || from >= 0) ? tableAfter(command, 0) : "";
    }

    /** Whether this token is the {@code BEGIN} of a block of code, whose semicolons end no statement. */
    static boolean opensCode(List<Token> tokens, int index, Syntax syntax) {
        return !syntax.isPostgres()
                && tokens.get(index).is("BEGIN")
                && tokens.stream()
                        .skip(index + 1L)
                        .filter(next -> next.kind() != Token.Kind.COMMENT)
                        .limit(1)
                        .anyMatch(next -> !AFTER_BEGIN.contains(next.text().toUpperCase(Locale.ROOT)));
    }

    /** The name that follows a keyword, or nothing where a query in parentheses does. */
    static String tableAfter(List<Token> tokens, int keyword) {
        return tokens.stream()
                .skip(keyword + 1L)
                .filter(token -> !FILLERS.contains(token.keyword()))
                .findFirst()
                .filter(token -> token.kind() == Token.Kind.WORD)
                .map(Token::name)
                .orElse("");
    }

    /** Where the command begins, after any {@code WITH} list. */
    private static int mainIn(List<Token> level) {
        for (int i = 1; level.get(0).is("WITH") && i < level.size(); i++) {
            String keyword = level.get(i).keyword();
            boolean namesAPart = level.get(i - 1).is("WITH") || level.get(i - 1).is(",");
            if (!namesAPart && (QUERIES.contains(keyword) || CHANGES_ROWS.contains(keyword))) {
                return i;
            }
        }
        return 0;
    }

    /** A command's first keyword, in the usual spelling. */
    static String verb(List<Token> command, Syntax syntax) {
        if (opensCode(command, 0, syntax)
                || (!syntax.isPostgres() && command.get(0).is("DECLARE"))) {
            return "DO";
        }
        List<String> keywords = command.stream().map(Token::keyword).toList();
        String first = keywords.get(0);
        String two = keywords.size() > 1 ? first + " " + keywords.get(1) : first;
        return TWO_WORDS.contains(two)
                ? two
                : switch (first) {
                    case "START" -> "BEGIN";
                    case "END" -> "COMMIT";
                    case "EXEC" -> "EXECUTE";
                    case "ABORT", "ROLLBACK" -> keywords.contains("TO") ? ROLLBACK_TO : "ROLLBACK";
                    default -> first;
                };
    }

    /** Whether a verb steers the transaction, and does no work in it. */
    public static boolean controls(String verb) {
        return CONTROLS.contains(verb);
    }

    static boolean handlesData(String verb) {
        return QUERIES.contains(verb) || CHANGES_ROWS.contains(verb);
    }

    /** Whether the transaction is over after it, even where it fails. */
    public static boolean endsTransaction(String verb) {
        return verb.equals("COMMIT") || verb.equals("ROLLBACK") || verb.equals("PREPARE TRANSACTION");
    }
}
