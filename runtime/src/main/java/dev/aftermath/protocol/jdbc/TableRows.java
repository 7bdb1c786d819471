package dev.aftermath.protocol.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.EffectSource;
import dev.aftermath.history.Digest;
import dev.aftermath.history.Json;
import dev.aftermath.protocol.sql.Catalog;
import dev.aftermath.protocol.sql.RowVersion;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A table's rows at one moment.
 *
 * @param rows how often each is there, which with no key may be more than once
 */
record TableRows(Catalog.Table table, List<String> columns, Map<List<JsonNode>, Integer> rows, boolean isCut) {
    static final int MAX_ROWS = 200_000;

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    static TableRows read(Connection connection, Catalog.Table table, int timeoutSeconds) throws SQLException {
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.setMaxRows(MAX_ROWS + 1);
            if (timeoutSeconds > 0) {
                statement.setQueryTimeout(timeoutSeconds);
            }
            ResultSet result = statement.executeQuery("select * from " + table.sql());
            ResultSetMetaData shape = result.getMetaData();
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= shape.getColumnCount(); column++) {
                columns.add(JdbcCatalog.shown(connection.getMetaData(), shape.getColumnLabel(column)));
            }
            Map<List<JsonNode>, Integer> rows = new LinkedHashMap<>();
            int count = 0;
            for (; result.next(); count++) {
                List<JsonNode> row = new ArrayList<>(columns.size());
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(value(result, column));
                }
                rows.merge(row, 1, Integer::sum);
            }
            return new TableRows(table, columns, rows, count > MAX_ROWS);
        }
    }

    /** A value as PostgreSQL writes it in JSON. */
    private static JsonNode value(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value == null) {
            return JSON.nullNode();
        }
        if (value instanceof Boolean flag) {
            return JSON.booleanNode(flag);
        }
        if (value instanceof Integer number) {
            return JSON.numberNode(number);
        }
        if (value instanceof Long number) {
            return JSON.numberNode(number);
        }
        if (value instanceof Number) {
            return Json.orText(value.toString());
        }
        if ((value instanceof byte[] || value instanceof Blob)
                && !"JSON".equals(row.getMetaData().getColumnTypeName(column))) {
            return JSON.textNode("\\x"
                    + HexFormat.of().formatHex(value instanceof byte[] bytes ? bytes : row.getBytes(column)));
        }
        return JSON.textNode(value instanceof String text ? text : row.getString(column));
    }

    /** Its rows that the other reading lacks, up to one more than a call may change. */
    List<RowVersion> without(TableRows other) {
        // Across a change of the table's columns, rows are compared by those that stayed.
        Map<List<JsonNode>, Integer> others = other.columns.equals(columns) ? other.rows : other.narrowedTo(columns);
        List<RowVersion> versions = new ArrayList<>();
        rows.forEach((row, count) -> {
            List<JsonNode> compared = other.columns.equals(columns) ? row : narrowed(row, other.columns);
            for (int copy = others.getOrDefault(compared, 0);
                    copy < count && versions.size() <= EffectSource.MAX_RECORDS;
                    copy++) {
                ObjectNode fields = Json.object();
                for (int i = 0; i < columns.size(); i++) {
                    fields.set(columns.get(i), row.get(i));
                }
                versions.add(new RowVersion(table, Digest.of(UTF_8.encode(row.toString())) + "-" + copy, fields));
            }
        });
        return versions;
    }

    private Map<List<JsonNode>, Integer> narrowedTo(List<String> kept) {
        Map<List<JsonNode>, Integer> narrow = new HashMap<>();
        rows.forEach((row, count) -> narrow.merge(narrowed(row, kept), count, Integer::sum));
        return narrow;
    }

    private List<JsonNode> narrowed(List<JsonNode> row, List<String> kept) {
        return columns.stream()
                .filter(kept::contains)
                .sorted()
                .map(name -> row.get(columns.indexOf(name)))
                .toList();
    }
}
