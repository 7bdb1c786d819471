package dev.aftermath.protocol.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.SecretDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One SQL statement, read just far enough to name it.
 *
 * @param verb its first keyword, or the one after its {@code WITH} list, in the usual spelling
 * @param table the one that it writes, or the first that it reads. Empty where it has none.
 * @param reach see {@link Reach}
 * @param text its SQL, or only its verb where it is a definition that may hold a password
 * @param masked the same without string constants, since any of them may be a credential
 * @param secret whether it speaks of a password
 */
public record Statement(String verb, String table, Set<String> reach, String text, String masked, boolean secret) {
    public static final Statement EMPTY = named("EMPTY", Set.of());
    /** Stands for a function call, or for a statement whose {@code Parse} wasn't seen. */
    public static final Statement UNKNOWN = named("EXECUTE", Set.of(Reach.ANYTHING));

    // Hibernate's sequences, and the tables that it uses where a database has none.
    private static final Pattern DRAWS_IDS = Pattern.compile(
            "(?i)(select|values|call) (nextval\\s?\\(\\S+\\)|next value for \\S+|\\S+\\.nextval from dual)"
                    + "|select (next_val as id_val|tbl\\.next_val) from .*|update \\S+ set next_val\\s?=\\s?\\?\\s+where next_val\\s?=.*"
                    + "|insert into \\S+ \\(sequence_name, next_val\\).*");

    private static Statement named(String verb, Set<String> reach) {
        return new Statement(verb, "", reach, "", "", false);
    }

    /** The statements of a query. An empty query is one empty statement. */
    public static List<Statement> allIn(String sql, Syntax syntax) {
        List<Token> tokens = Token.allIn(sql, syntax);
        List<Statement> statements = new ArrayList<>();
        int first = 0;
        // The body of a function, from BEGIN ATOMIC to its END, has semicolons of its own.
        int blocks = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            Token token = i < tokens.size() ? tokens.get(i) : null;
            if (token == null || (token.is(";") && token.depth() == 0 && blocks == 0)) {
                int start = first == 0 ? 0 : tokens.get(first - 1).end();
                of(sql, start, token == null ? sql.length() : token.start(), tokens.subList(first, i), syntax)
                        .ifPresent(statements::add);
                first = i + 1;
            } else if (Verbs.opensCode(tokens, i, syntax)) {
                // Each database ends such a block in its own way, so it takes the rest of the text.
                blocks = tokens.size();
            } else if (blocks > 0
                    ? token.is("CASE")
                    : i > 0 && token.is("ATOMIC") && tokens.get(i - 1).is("BEGIN")) {
                blocks++;
            } else if (blocks > 0 && token.is("END")) {
                blocks--;
            }
        }
        return statements.isEmpty() ? List.of(EMPTY) : statements;
    }

    private static Optional<Statement> of(String sql, int start, int end, List<Token> all, Syntax syntax) {
        // A query may itself stand in parentheses.
        List<Token> tokens = all.stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT)
                .dropWhile(token -> token.is("("))
                .toList();
        if (tokens.isEmpty()) {
            return Optional.empty();
        }
        List<Token> command = Verbs.mainCommand(tokens);
        String verb = Verbs.verb(command, syntax);
        String table = Verbs.table(verb, command);
        String text = sql.substring(start, end).strip();
        Set<String> reach = Reach.of(verb, table, tokens, sql, syntax);
        boolean secret = Secrets.mentionsPassword(text);
        if (secret && !Verbs.handlesData(verb)) {
            String hidden = verb + " " + Secrets.MASK;
            return Optional.of(new Statement(verb, table, reach, hidden, hidden, false));
        }
        StringBuilder masked = new StringBuilder();
        int copied = start;
        for (Token token : all) {
            if (token.kind() == Token.Kind.STRING || (secret && token.kind() == Token.Kind.COMMENT)) {
                masked.append(sql, copied, token.start())
                        .append(token.kind() == Token.Kind.STRING ? "'" + Secrets.MASK + "'" : " ");
                copied = token.end();
            }
        }
        String rest = copied == start
                ? text
                : masked.append(sql, copied, end).toString().strip();
        return Optional.of(new Statement(verb, table, reach, text, rest, secret));
    }

    public Statement reaching(Set<String> names) {
        return new Statement(verb, table, names, text, masked, secret);
    }

    public boolean mayWrite() {
        return !reach.isEmpty();
    }

    /** Whether it fetches ids. Hibernate draws 50 at a time, so only some runs of an operation do. */
    public boolean drawsIds() {
        return DRAWS_IDS.matcher(text).matches();
    }

    /**
     * What the history keeps. A digest stands for constants that may be credentials, so that two calls still compare.
     *
     * @param values a digest of its parameters, or empty
     */
    public String shown(String values) {
        String whole = withValues(text, values);
        return secret ? withValues(masked, SecretDigest.of(UTF_8.encode(whole))) : whole;
    }

    private static String withValues(String sql, String digest) {
        return digest.isEmpty() ? sql : sql + " -- parameters " + digest;
    }
}
