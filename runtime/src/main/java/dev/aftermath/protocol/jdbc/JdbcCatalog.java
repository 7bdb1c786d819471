package dev.aftermath.protocol.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.aftermath.protocol.sql.Catalog;
import dev.aftermath.protocol.sql.Reach;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a catalog through {@link DatabaseMetaData}. */
final class JdbcCatalog {
    private static final Set<String> SYSTEM =
            Set.of("information_schema", "mysql", "performance_schema", "sys", "pg_catalog");
    private static final Set<Integer> HARMLESS_RULES =
            Set.of(DatabaseMetaData.importedKeyNoAction, DatabaseMetaData.importedKeyRestrict);
    private static final String WITHOUT_TRANSACTIONS =
            "select table_schema, table_name from information_schema.tables t"
                    + " join information_schema.engines e on e.engine = t.engine where e.transactions = 'NO'"
                    + " and table_schema not in ('information_schema', 'mysql', 'performance_schema', 'sys')";

    private record Name(@Nullable String catalog, @Nullable String schema, String table) {
        /** MySQL calls a schema a catalog. */
        String qualifier() {
            return requireNonNullElse(schema, requireNonNullElse(catalog, ""));
        }
    }

    private JdbcCatalog() {}

    /** Changes when a table is made or dropped. */
    static String version(Connection connection, Dialect dialect) throws SQLException {
        return names(connection, dialect).toString();
    }

    static Catalog read(Connection connection, Dialect dialect) throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();
        List<Name> names = names(connection, dialect);
        Catalog catalog = new Catalog(names.toString());
        List<List<String>> untransacted = dialect.isMysql() ? pairs(connection, WITHOUT_TRANSACTIONS) : List.of();
        String current = requireNonNullElse(connection.getSchema(), requireNonNullElse(connection.getCatalog(), ""));
        for (Name name : names) {
            String qualifier = name.qualifier();
            catalog.add(new Catalog.Table(
                    (qualifier.isEmpty() ? "" : quoted(meta, qualifier) + ".") + quoted(meta, name.table()),
                    (qualifier.isEmpty() || qualifier.equals(current) ? "" : shown(meta, qualifier) + ".")
                            + shown(meta, name.table()),
                    key(meta, name),
                    !untransacted.contains(List.of(qualifier, name.table()))));
            try (ResultSet keys = meta.getImportedKeys(name.catalog(), name.schema(), name.table())) {
                while (keys.next()) {
                    if (!HARMLESS_RULES.containsAll(List.of(keys.getInt("UPDATE_RULE"), keys.getInt("DELETE_RULE")))) {
                        catalog.link(keys.getString("PKTABLE_NAME"), name.table());
                    }
                }
            }
        }
        if (dialect.links != null) {
            pairs(connection, dialect.links).forEach(link -> catalog.link(link.get(0), link.get(1)));
        }
        return catalog;
    }

    /** Of a database whose system tables aren't known, only the connection's own schema is read. */
    private static List<Name> names(Connection connection, Dialect dialect) throws SQLException {
        boolean all = dialect != Dialect.OTHER;
        List<Name> names = new ArrayList<>();
        try (ResultSet tables = connection
                .getMetaData()
                .getTables(
                        all ? null : connection.getCatalog(), all ? null : connection.getSchema(), "%", new String[] {
                            "TABLE", "BASE TABLE"
                        })) {
            while (tables.next()) {
                names.add(new Name(
                        tables.getString("TABLE_CAT"),
                        tables.getString("TABLE_SCHEM"),
                        tables.getString("TABLE_NAME")));
            }
        }
        names.removeIf(name -> SYSTEM.contains(name.qualifier().toLowerCase(Locale.ROOT)));
        return names;
    }

    private static List<String> key(DatabaseMetaData meta, Name name) throws SQLException {
        Map<Integer, String> columns = new TreeMap<>();
        try (ResultSet key = meta.getPrimaryKeys(name.catalog(), name.schema(), name.table())) {
            while (key.next()) {
                columns.put(key.getInt("KEY_SEQ"), shown(meta, key.getString("COLUMN_NAME")));
            }
        }
        return List.copyOf(columns.values());
    }

    private static List<List<String>> pairs(Connection connection, String sql) throws SQLException {
        List<List<String>> pairs = new ArrayList<>();
        try (java.sql.Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                pairs.add(List.of(rows.getString(1), requireNonNullElse(rows.getString(2), Reach.ANYTHING)));
            }
        }
        return pairs;
    }

    private static String quoted(DatabaseMetaData meta, String name) throws SQLException {
        String quote = meta.getIdentifierQuoteString().strip();
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** A name in lower case, as in a call's name and as PostgreSQL has it, unless it is known to have been quoted. */
    static String shown(DatabaseMetaData meta, String name) throws SQLException {
        boolean quoted = meta.storesUpperCaseIdentifiers() && !name.equals(name.toUpperCase(Locale.ROOT));
        return quoted ? name : name.toLowerCase(Locale.ROOT);
    }
}
