package dev.aftermath.protocol.sql;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The tables that a statement writes, and the functions that it calls. They say only where to look: the catalog tells what
 * those reach in turn, and the rows tell what happened.
 */
public final class Reach {

    /** Stands for code that can't be read. */
    public static final String ANYTHING = "*";

    /** Stands for a change of the catalog. */
    public static final String DEFINITIONS = "+";

    private static final Set<String> HARMLESS_VERBS = Set.of(
            "SHOW",
            "SET",
            "RESET",
            "EMPTY",
            "FETCH",
            "MOVE",
            "CLOSE",
            "DISCARD",
            "DEALLOCATE",
            "LISTEN",
            "UNLISTEN",
            "NOTIFY",
            "LOCK",
            "UNLOCK",
            "PRAGMA",
            "USE",
            "DESCRIBE",
            "PREPARE");
    private static final Set<String> RUNS_CODE = Set.of("DO", "EXECUTE", "RUNSCRIPT", "LOAD");
    // Keywords, types and built-in functions that stand before a parenthesis. Any other word there may be a function
    // that writes.
    private static final Pattern BUILT_IN = Pattern.compile(
            "select|from|join|lateral|where|having|on|using|and|or|not|in|is|like|between|exists|any|all|some|as|by|when|then|else|case"
                    + "|union|except|intersect|distinct|values|limit|offset|first|over|filter|group|materialized|conflict|set|returning"
                    + "|array|row|cast|varchar|char|numeric|decimal|timestamp|count|sum|min|max|avg|coalesce|nullif|greatest|least|lower"
                    + "|upper|length|concat|substring|substr|trim|replace|position|extract|round|floor|ceil|abs|mod|random|now|version"
                    + "|nextval|currval|lastval|set_config|unnest|rank|row_number|md5|ts_rank|age"
                    + "|table|if|ifnull|datetime|strftime|group_concat|last_insert_id|last_insert_rowid|scope_identity"
                    + "|(pg|current|date|to|json|jsonb|array|string|bool|regexp|generate|gen|clock|make|txid|st)_\\w+|\\w+_tsquery");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_$]+");

    private Reach() {}

    /** Takes the statement's tokens, with no comments. */
    static Set<String> of(String verb, String table, List<Token> tokens, String sql, Syntax syntax) {
        if (Verbs.controls(verb) || HARMLESS_VERBS.contains(verb)) {
            return Set.of();
        }
        if (!Verbs.handlesData(verb) && !Set.of("CALL", "DECLARE", "EXPLAIN").contains(verb)) {
            return RUNS_CODE.contains(verb) ? Set.of(ANYTHING, DEFINITIONS) : Set.of(DEFINITIONS);
        }
        Set<String> names = new HashSet<>(Set.of(verb.equals("COPY") ? simple(table) : ""));
        if (verb.equals("CALL")) {
            names.add(simple(Verbs.tableAfter(tokens, 0)));
        } else if (!syntax.isPostgres() && (verb.equals("UPDATE") || verb.equals("DELETE"))) {
            names.addAll(joinedTables(tokens));
        }
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            if (Verbs.CHANGES_ROWS.contains(token.keyword()) && !token.is("COPY")) {
                // FOR UPDATE only locks, and DO UPDATE is a part of its INSERT.
                boolean writes = i == 0
                        || !Set.of("FOR", "KEY", "DO", "THEN")
                                .contains(tokens.get(i - 1).keyword());
                names.add(writes ? simple(Verbs.tableAfter(tokens, i)) : "");
            } else if (token.kind() == Token.Kind.WORD
                    && next.is("(")
                    && sql.substring(token.end(), next.start()).isBlank()) {
                String function = simple(token.text());
                names.add(
                        token.is("COPY")
                                        || (i > 0 && tokens.get(i - 1).is("COPY"))
                                        || BUILT_IN.matcher(function).matches()
                                ? ""
                                : function);
            }
        }
        names.remove("");
        return Set.copyOf(names);
    }

    /** In MySQL and SQL Server, an update or a deletion may write any table that it joins. */
    private static Set<String> joinedTables(List<Token> tokens) {
        Set<String> tables = new HashSet<>();
        boolean inList = true;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            inList &= !token.is("SET") && !token.is("WHERE");
            if (token.depth() == 0 && (token.is("FROM") || token.is("JOIN") || (inList && token.is(",")))) {
                tables.add(simple(Verbs.tableAfter(tokens, i)));
            }
        }
        return tables;
    }

    /** The words of a text, in lower case. */
    static List<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** A name's last word. Objects that share it are all looked at. */
    static String simple(String name) {
        List<String> words = words(name);
        return words.isEmpty() ? "" : words.get(words.size() - 1);
    }
}
