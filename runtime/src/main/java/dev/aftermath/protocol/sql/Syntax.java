package dev.aftermath.protocol.sql;

import java.util.regex.Pattern;

/** How a database writes constants, names and comments. */
public enum Syntax {
    POSTGRES(Parts.ESCAPE_STRING + "|" + Parts.PLAIN_STRING, "|" + Parts.DOUBLE_QUOTED, ""),
    /** With {@code standard_conforming_strings} off. */
    POSTGRES_WITH_BACKSLASHES("[eE]?" + Parts.BACKSLASHED, "|" + Parts.DOUBLE_QUOTED, ""),
    MYSQL(Parts.BACKSLASHED + "|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"?", "|" + Parts.BACKTICKED, "|#[^\\r\\n]*+"),
    /** The standard's, with the quotes that SQLite, H2 and SQL Server take as well. */
    STANDARD(Parts.PLAIN_STRING, "|" + Parts.DOUBLE_QUOTED + "|" + Parts.BACKTICKED + "|\\[[\\w ]++]", "");

    private static final class Parts {
        static final String LETTER = "A-Za-z_\\x{80}-\\x{10FFFF}";
        // A constant goes on where another follows on the next line. One with no end takes the rest, so that all of it
        // is masked.
        static final String BACKSLASHED = "'(?:[^'\\\\]++|\\\\.|''|'[ \\t]*+[\\r\\n]\\s*+')*+'?";
        static final String ESCAPE_STRING = "[eE]" + BACKSLASHED;
        static final String PLAIN_STRING = "'(?:[^']++|'')*+'?";
        static final String DOUBLE_QUOTED = "\"[^\"]*+\"";
        static final String BACKTICKED = "`[^`]*+`";
    }

    /** Finds the next token. Its groups are {@code string}, {@code tag}, {@code comment} and {@code word}. */
    final Pattern token;

    Syntax(String string, String orQuotedName, String orComment) {
        token = Pattern.compile(
                "(?<string>" + string + ")|(?<tag>\\$(?:[" + Parts.LETTER + "][" + Parts.LETTER + "\\d]*+)?\\$)"
                        + "|(?<comment>--[^\\r\\n]*+|/\\*" + orComment + ")"
                        + "|(?<word>(?:[" + Parts.LETTER + "\\d][" + Parts.LETTER + "\\d$]*+" + orQuotedName
                        + "|\\.)++)|[(),;]",
                Pattern.DOTALL);
    }

    boolean isPostgres() {
        return this == POSTGRES || this == POSTGRES_WITH_BACKSLASHES;
    }
}
