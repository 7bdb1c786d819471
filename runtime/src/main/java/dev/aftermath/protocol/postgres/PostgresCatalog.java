package dev.aftermath.protocol.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Json;
import dev.aftermath.protocol.sql.Catalog;
import java.util.List;

/** Reads the catalog of a PostgreSQL database. */
final class PostgresCatalog {
    /** Changes when an object is made, at the cost of five index look-ups. */
    static final String VERSION = """
            concat_ws(' ', (select max(oid) from pg_class), (select max(oid) from pg_proc), (select max(oid) from pg_trigger),
              (select max(oid) from pg_constraint), (select max(oid) from pg_rewrite))""";

    private static final String OWN = "(select oid from pg_namespace where nspname !~ '^(pg_|information_schema$)')";
    private static final String TABLES = """
            select c.oid::regclass::text, coalesce(pg_partition_root(c.oid), c.oid::regclass)::text,
              coalesce((select json_agg(a.attname order by array_position(i.indkey::int2[], a.attnum)) from pg_index i
                join pg_attribute a on a.attrelid = c.oid and a.attnum = any(i.indkey)
                where i.indrelid = c.oid and i.indisprimary)::text, '[]'),
              (has_table_privilege(c.oid, 'select') and not row_security_active(c.oid))::text
            from pg_class c where c.relkind = 'r' and c.relnamespace in %s""".formatted(OWN);
    // Only a volatile function can write.
    private static final String LINKS = """
            select tgrelid::regclass::text, tgfoid::regproc::text from pg_trigger where not tgisinternal
            union all select confrelid::regclass::text, conrelid::regclass::text from pg_constraint
              where contype = 'f' and (confdeltype in ('c', 'n', 'd') or confupdtype in ('c', 'n', 'd'))
            union all select inhparent::regclass::text, inhrelid::regclass::text from pg_inherits
            union all select c.relname::text, pg_get_ruledef(r.oid) from pg_rewrite r join pg_class c on c.oid = r.ev_class
              where c.relnamespace in %1$s
            union all select p.proname::text, pg_get_functiondef(p.oid) from pg_proc p join pg_language l on l.oid = p.prolang
              where p.provolatile = 'v' and p.prokind in ('f', 'p') and l.lanname not in ('c', 'internal')
              and p.pronamespace in %1$s""".formatted(OWN);

    private PostgresCatalog() {}

    static Catalog read(SqlSession session, String version) throws Exception {
        Catalog catalog = new Catalog(version);
        for (List<String> row : session.query(TABLES)) {
            List<String> key =
                    Json.read(row.get(2)).valueStream().map(JsonNode::asText).toList();
            catalog.add(
                    new Catalog.Table(row.get(0), row.get(1).replace("\"", ""), key, Boolean.parseBoolean(row.get(3))));
        }
        for (List<String> row : session.query(LINKS)) {
            catalog.link(row.get(0), row.get(1));
        }
        return catalog;
    }
}
