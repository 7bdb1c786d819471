package dev.aftermath.protocol.jdbc;

import dev.aftermath.protocol.sql.Syntax;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the JDBC API doesn't tell of a database and its driver. */
enum Dialect {
    H2(
            Syntax.STANDARD,
            // Triggers and aliases are Java code.
            "select event_object_table, '*' from information_schema.triggers"
                    + " union all select routine_name, '*' from information_schema.routines"),
    SQLITE(Syntax.STANDARD, "select tbl_name, sql from sqlite_master where type = 'trigger'"),
    MARIADB(Syntax.MYSQL, Dialect.MYSQL_LINKS),
    MYSQL(Syntax.MYSQL, Dialect.MYSQL_LINKS),
    OTHER(Syntax.STANDARD, null);

    private static final String MYSQL_LINKS = """
            select event_object_table, coalesce(action_statement, '*') from information_schema.triggers where trigger_schema <> 'sys'
            union all select routine_name, coalesce(routine_definition, '*') from information_schema.routines where routine_schema <> 'sys'
            union all select table_name, view_definition from information_schema.views where is_updatable = 'YES' and table_schema <> 'sys'""";

    final Syntax syntax;

    /** Lists the objects that hold code, each with its text or {@code *}. Null where any write may reach any table. */
    final @Nullable String links;

    Dialect(Syntax syntax, @Nullable String links) {
        this.syntax = syntax;
        this.links = links;
    }

    /** Takes the driver's name in a URL, such as {@code h2}. */
    static Dialect of(String driver) {
        return Stream.of(values())
                .filter(dialect -> dialect.name().equalsIgnoreCase(driver))
                .findFirst()
                .orElse(OTHER);
    }

    boolean isMysql() {
        return syntax == Syntax.MYSQL;
    }
}
