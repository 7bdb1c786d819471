package dev.aftermath.protocol.postgres;

import dev.aftermath.redact.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One SQL statement, read just far enough to name it.
 *
 * @param reach see {@link Reach}
 * @param text its SQL, or only its verb where it is a definition that may hold a password
 * @param masked the same without string constants, since any of them may be a credential
 * @param secret whether it speaks of a password
 */
record Statement(Command command, Set<String> reach, String text, String masked, boolean secret) {
    static final Statement EMPTY = named("EMPTY", Set.of());
    /** Stands for a function call, or for a statement whose {@code Parse} wasn't seen. */
    static final Statement UNKNOWN = named("EXECUTE", Set.of(Reach.ANYTHING));

    private static Statement named(String verb, Set<String> reach) {
        return new Statement(new Command(verb, ""), reach, "", "", false);
    }

    /** The statements of a query. An empty query is one empty statement. */
    static List<Statement> allIn(String sql, boolean standardStrings) {
        List<Token> tokens = Token.allIn(sql, standardStrings);
        List<Statement> statements = new ArrayList<>();
        int first = 0;
        // The body of a function, from BEGIN ATOMIC to its END, has semicolons of its own.
        int blocks = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            Token token = i < tokens.size() ? tokens.get(i) : null;
            if (token == null || (token.is(";") && token.depth() == 0 && blocks == 0)) {
                int start = first == 0 ? 0 : tokens.get(first - 1).end();
                of(sql, start, token == null ? sql.length() : token.start(), tokens.subList(first, i))
                        .ifPresent(statements::add);
                first = i + 1;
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

    private static Optional<Statement> of(String sql, int start, int end, List<Token> all) {
        // A query may itself stand in parentheses.
        List<Token> tokens = all.stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT)
                .dropWhile(token -> token.is("("))
                .toList();
        if (tokens.isEmpty()) {
            return Optional.empty();
        }
        List<Token> top = tokens.stream()
                .filter(token -> token.depth() <= tokens.get(0).depth())
                .toList();
        Command command = Command.of(top);
        String text = sql.substring(start, end).strip();
        Set<String> reach = Reach.of(command, tokens, sql);
        boolean secret = Secrets.mentionsPassword(text);
        if (secret && !command.handlesData()) {
            String hidden = command.verb() + " " + Secrets.MASK;
            return Optional.of(new Statement(command, reach, hidden, hidden, false));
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
        return Optional.of(new Statement(command, reach, text, rest, secret));
    }

    boolean mayWrite() {
        return !reach.isEmpty();
    }
}
