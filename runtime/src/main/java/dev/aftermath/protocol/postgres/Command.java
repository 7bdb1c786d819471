package dev.aftermath.protocol.postgres;

import dev.aftermath.Effect;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * What a statement does, or a part of its {@code WITH} list.
 *
 * @param verb its first keyword, or the one after its {@code WITH} list, in the usual spelling
 * @param subject the table that it writes, or the savepoint or prepared transaction that it names
 * @param upserts whether it is an {@code INSERT} that may update instead
 */
record Command(String verb, String subject, boolean upserts) {
    static final String ROLLBACK_TO = "ROLLBACK TO";
    static final Set<String> CHANGES_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "COPY");

    private static final Set<String> QUERIES = Set.of("SELECT", "VALUES", "TABLE");
    private static final Set<String> FILLERS = Set.of("INTO", "FROM", "ONLY", "BINARY");
    private static final Set<String> TWO_WORDS = Set.of("PREPARE TRANSACTION", "COMMIT PREPARED", "ROLLBACK PREPARED");
    private static final Set<String> READS = Set.of(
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
            "DISCARD",
            "DEALLOCATE",
            "LISTEN",
            "UNLISTEN");

    /** Takes the tokens of one level of parentheses, with no comments. */
    static Command of(List<Token> level) {
        List<Token> tokens = level.subList(mainIn(level), level.size());
        List<String> keywords = tokens.stream().map(Token::keyword).toList();
        String verb = verb(keywords);
        String subject = "";
        if (CHANGES_ROWS.contains(verb) && (!verb.equals("COPY") || keywords.contains("FROM"))) {
            subject = tokens.stream()
                    .skip(1)
                    .filter(token -> !FILLERS.contains(token.keyword()))
                    .findFirst()
                    .map(Token::name)
                    .orElse("");
        } else if (TWO_WORDS.contains(verb)
                || verb.equals("SAVEPOINT")
                || verb.equals("RELEASE")
                || verb.equals(ROLLBACK_TO)) {
            subject = tokens.get(tokens.size() - 1).name();
        }
        return new Command(verb, subject, Collections.indexOfSubList(keywords, List.of("DO", "UPDATE")) >= 0);
    }

    /** Where the command begins, after any {@code WITH} list. */
    static int mainIn(List<Token> level) {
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

    boolean handlesData() {
        return QUERIES.contains(verb) || CHANGES_ROWS.contains(verb);
    }

    /** A {@code COPY} to the client or a file has no subject. */
    boolean changesRows() {
        return CHANGES_ROWS.contains(verb) && !subject.isEmpty();
    }

    boolean mayWrite() {
        return handlesData() ? changesRows() : !READS.contains(verb);
    }

    Effect.Kind kind() {
        return switch (verb) {
            case "INSERT", "COPY" -> upserts ? Effect.Kind.UPDATE : Effect.Kind.CREATE;
            case "DELETE" -> Effect.Kind.CANCEL;
            default -> Effect.Kind.UPDATE;
        };
    }

    boolean begins() {
        return verb.equals("BEGIN");
    }

    /** Whether the transaction is over after it, even where it fails. */
    boolean endsTransaction() {
        return verb.equals("COMMIT") || verb.equals("ROLLBACK") || verb.equals("PREPARE TRANSACTION");
    }
}
