package dev.aftermath.protocol.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, constant or mark of SQL, after the PostgreSQL manual's chapter "Lexical Structure". Operators are left out.
 *
 * @param text a name as it is written, with its qualifiers. Of a string constant, all of it
 * @param depth how many parentheses are open around it. A parenthesis counts as outside itself
 */
record Token(Kind kind, String text, int start, int depth) {
    enum Kind {
        WORD,
        STRING,
        COMMENT,
        MARK
    }

    private static final Pattern QUOTE = Pattern.compile("[\"`\\[\\]]");
    private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");

    static List<Token> allIn(String sql, Syntax syntax) {
        List<Token> tokens = new ArrayList<>();
        Matcher found = syntax.token.matcher(sql);
        int depth = 0;
        for (int end = 0; found.find(end); ) {
            String text = found.group();
            Kind kind = found.start("word") >= 0
                    ? Kind.WORD
                    : found.start("comment") >= 0
                            ? Kind.COMMENT
                            : found.start("string") >= 0 || found.start("tag") >= 0 ? Kind.STRING : Kind.MARK;
            end = found.end();
            if (found.start("tag") >= 0) {
                int closing = sql.indexOf(text, end);
                end = closing < 0 ? sql.length() : closing + text.length();
            } else if (text.equals("/*")) {
                end = endOfComment(sql, end, syntax.isPostgres());
            }
            depth -= text.equals(")") && depth > 0 ? 1 : 0;
            tokens.add(new Token(
                    kind, end == found.end() ? text : sql.substring(found.start(), end), found.start(), depth));
            depth += text.equals("(") ? 1 : 0;
        }
        return tokens;
    }

    private static int endOfComment(String sql, int from, boolean nests) {
        Matcher mark = COMMENT_MARK.matcher(sql).region(from, sql.length());
        for (int open = 1; mark.find(); ) {
            open += sql.charAt(mark.start()) == '*' ? -1 : nests ? 1 : 0;
            if (open == 0) {
                return mark.end();
            }
        }
        return sql.length();
    }

    int end() {
        return start + text.length();
    }

    boolean is(String word) {
        return text.equalsIgnoreCase(word);
    }

    String keyword() {
        return kind == Kind.WORD ? text.toUpperCase(Locale.ROOT) : "";
    }

    /** What it names, in lower case unless it is quoted. */
    String name() {
        Matcher quote = QUOTE.matcher(text);
        return quote.find() ? quote.replaceAll("") : text.toLowerCase(Locale.ROOT);
    }
}
