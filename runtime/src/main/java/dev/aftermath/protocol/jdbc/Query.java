package dev.aftermath.protocol.jdbc;

import static java.util.stream.Collectors.joining;

import dev.aftermath.history.CallShape;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import dev.aftermath.protocol.sql.Reach;
import dev.aftermath.protocol.sql.Statement;
import dev.aftermath.protocol.sql.Syntax;
import dev.aftermath.protocol.sql.Verbs;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statements of one call. It is read once and run many times, so it keeps what each run needs. */
final class Query {
    private static final Set<String> HOUSEKEEPING = Set.of("EMPTY", "SET", "SHOW", "PRAGMA", "USE");

    final List<Statement> statements;
    final String verb;
    final boolean housekeeping;
    final boolean controls;
    final boolean defines;

    /** What its statements can write. */
    final Set<String> reach;

    /** How it stands to the commit where it is a transaction of its own. */
    final Commit alone;

    private final String target;
    private final String table;

    private volatile @Nullable CallShape latest;

    private Query(String target, List<Statement> statements, boolean housekeeping) {
        this.target = target;
        this.statements = statements;
        this.housekeeping = housekeeping;
        Statement main = statements.stream()
                .filter(each -> !each.verb().equals("BEGIN"))
                .findFirst()
                .orElse(statements.get(0));
        verb = main.verb();
        table = main.table();
        controls = statements.stream().anyMatch(each -> Verbs.controls(each.verb()));
        reach = Set.copyOf(
                statements.stream().flatMap(each -> each.reach().stream()).toList());
        defines = reach.contains(Reach.DEFINITIONS);
        alone = Commit.of(reach);
    }

    static Query parse(String target, String sql, Syntax syntax) {
        List<Statement> statements = Statement.allIn(sql, syntax);
        return new Query(
                target,
                // The table that stands for a sequence holds no effects.
                statements.stream()
                        .map(each -> each.drawsIds() ? each.reaching(Set.of()) : each)
                        .toList(),
                statements.stream().allMatch(each -> each.drawsIds() || HOUSEKEEPING.contains(each.verb())));
    }

    static Query batch(List<Query> queries) {
        return new Query(
                queries.get(0).target,
                queries.stream().flatMap(query -> query.statements.stream()).toList(),
                queries.stream().allMatch(query -> query.housekeeping));
    }

    /** For a change of one of its rows, through an updatable result set. */
    Query changingRow(String change) {
        Statement select = statements.get(0);
        return new Query(
                target,
                List.of(new Statement(
                        change, table, Set.of(Reach.ANYTHING), select.text(), select.masked(), select.secret())),
                false);
    }

    CallShape shape(Commit commit, boolean isHousekeeping) {
        CallShape shape = latest;
        if (shape == null
                || shape.head().housekeeping() != isHousekeeping
                || !shape.head().commit().equals(commit)) {
            boolean write = !reach.isEmpty() || !commit.scope().isEmpty();
            shape = new CallShape(
                    target,
                    new RequestHead(verb, table, verb, write, Headers.NONE, 0, isHousekeeping, commit),
                    this::body);
            latest = shape;
        }
        return shape;
    }

    private String body(long digest) {
        String values = digest == Parameters.NONE ? "" : HexFormat.of().toHexDigits(digest);
        return statements.stream().map(each -> each.shown(values)).collect(joining(";\n"));
    }
}
