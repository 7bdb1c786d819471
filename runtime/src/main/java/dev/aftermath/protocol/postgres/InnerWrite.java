package dev.aftermath.protocol.postgres;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * A part of a {@code WITH} list that changes rows. The server counts only those of the main command, so how many it
 * changes is known in two cases alone.
 *
 * @param listed the number of rows in its {@code VALUES}, where it inserts each of them or fails. Otherwise 0
 * @param returned whether the statement does nothing but return its rows
 */
record InnerWrite(Command command, int listed, boolean returned) {

    /** Takes the tokens of a statement, with no comments. */
    static List<InnerWrite> allIn(List<Token> tokens, List<Token> top) {
        if (!top.get(0).is("WITH")) {
            return List.of();
        }
        List<Token> main = top.subList(Command.mainIn(top), top.size());
        List<InnerWrite> writes = new ArrayList<>();
        List<Token> part = new ArrayList<>();
        String name = "";
        Token before = top.get(0);
        for (Token token : tokens.subList(0, tokens.indexOf(main.get(0)))) {
            if (token.depth() == before.depth() + 1) {
                part.add(token);
            } else if (token.depth() == before.depth()) {
                // A list of columns may begin with such a word too, and then has a comma where a command has its table.
                Command command = part.isEmpty() ? null : Command.of(part);
                if (command != null
                        && command.changesRows()
                        && !command.subject().equals(",")) {
                    writes.add(new InnerWrite(command, listed(command, part), returnsAllOf(name, main)));
                }
                part.clear();
                name = before.is("WITH") || before.is("RECURSIVE") || before.is(",") ? token.name() : name;
                before = token;
            }
        }
        return writes;
    }

    private static int listed(Command command, List<Token> part) {
        List<String> words = part.stream()
                .map(token -> token.kind() == Token.Kind.WORD ? token.keyword() : token.text())
                .toList();
        int values = words.indexOf("VALUES");
        if (!command.verb().equals("INSERT") || values < 0 || words.contains("SELECT")) {
            return 0;
        }
        List<String> rows =
                words.subList(values + 1, words.contains("RETURNING") ? words.indexOf("RETURNING") : words.size());
        return Set.of("(", ")", ",").containsAll(rows) ? Collections.frequency(rows, "(") : 0;
    }

    /** {@code SELECT columns FROM name}, with no function, filter or join that could change the number of rows. */
    private static boolean returnsAllOf(String name, List<Token> main) {
        int from = main.size() - 2;
        return from > 0
                && main.get(0).is("SELECT")
                && main.get(from).is("FROM")
                && main.get(from + 1).name().equals(name)
                && main.subList(1, from).stream()
                        .noneMatch(token -> token.is("(") || token.is("DISTINCT") || token.is("SELECT"));
    }
}
