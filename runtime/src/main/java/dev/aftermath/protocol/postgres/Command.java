package dev.aftermath.protocol.postgres;

import java.util.List;
import java.util.Set;

/**
 * What a statement does.
 *
 * @param verb its first keyword, or the one after its {@code WITH} list, in the usual spelling
 * @param table the one that it writes, or the first that it reads. Empty where it has none.
 */
record Command(String verb, String table) {
    static final String ROLLBACK_TO = "ROLLBACK TO";
    static final Set<String> CHANGES_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "COPY");

    private static final Set<String> QUERIES = Set.of("SELECT", "VALUES", "TABLE");
    private static final Set<String> FILLERS = Set.of("INTO", "FROM", "ONLY", "BINARY");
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

    /** Takes the tokens of one level of parentheses, with no comments. */
    static Command of(List<Token> level) {
        List<Token> tokens = level.subList(mainIn(level), level.size());
        List<String> keywords = tokens.stream().map(Token::keyword).toList();
        String verb = verb(keywords);
        int from = keywords.indexOf("FROM");
        if (CHANGES_ROWS.contains(verb) && (!verb.equals("COPY") || from >= 0)) {
            return new Command(verb, tableAfter(tokens, 0));
        }
        return new Command(verb, verb.equals("SELECT") && from >= 0 ? tableAfter(tokens, from) : "");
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

    private static String verb(List<String> keywords) {
        String first = keywords.get(0);
        String two = keywords.size() > 1 ? first + " " + keywords.get(1) : first;
        return TWO_WORDS.contains(two)
                ? two
                : switch (first) {
                    case "START" -> "BEGIN";
                    case "END" -> "COMMIT";
                    case "ABORT", "ROLLBACK" -> keywords.contains("TO") ? ROLLBACK_TO : "ROLLBACK";
                    default -> first;
                };
    }

    /** Whether a verb steers the transaction, and does no work in it. */
    static boolean controls(String verb) {
        return CONTROLS.contains(verb);
    }

    boolean handlesData() {
        return QUERIES.contains(verb) || CHANGES_ROWS.contains(verb);
    }

    boolean begins() {
        return verb.equals("BEGIN");
    }

    /** Whether the transaction is over after it, even where it fails. */
    boolean endsTransaction() {
        return verb.equals("COMMIT") || verb.equals("ROLLBACK") || verb.equals("PREPARE TRANSACTION");
    }
}
