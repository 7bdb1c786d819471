package dev.aftermath.protocol.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.Digest;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest {
    private static String shown(String sql) {
        return Statement.allIn(sql, Syntax.POSTGRES).get(0).shown("");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        /* insert; */ update only shop."Order Lines" set a = ';' | UPDATE shop.Order Lines
        with old as (select 1) delete from lines using old       | DELETE lines
        (select 1) union (select 2)                              | SELECT
        do $x$ begin commit; end $x$; END                        | DO, COMMIT
        select E'\\';', 'a'';b'; start transaction;              | SELECT, BEGIN
        rollback work to savepoint First                         | ROLLBACK TO
        commit prepared 'Xid_1'                                  | COMMIT PREPARED
        /* a /* b */ commit; */ delete from lines                | DELETE lines
        select $é$;$é$, a$b$ from t; -- x; y                     | SELECT t
        copy (select 1 from t) to stdout; copy t (a) from stdin  | COPY, COPY t
        with delete as (select 1) select * from delete           | SELECT delete
        create procedure p() begin atomic select case when true then 1 end; delete from t; end; commit | CREATE, COMMIT
        """)
    void statementsAreNamedByTheirCommandAndTable(String sql, String names) {
        assertThat(Statement.allIn(sql, Syntax.POSTGRES).stream()
                        .map(each -> (each.verb() + " " + each.table()).strip())
                        .collect(joining(", ")))
                .isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        MYSQL    | delete i1_0 from `Order Lines` i1_0 where i1_0.id = ?              | DELETE Order Lines | i1_0 lines
        MYSQL    | update low_priority a join b on a.id = b.id set b.n = "x\\";"      | UPDATE a           | a b
        MYSQL    | insert ignore into t values (1) on duplicate key update n = 2 # ;x | INSERT t           | t
        MYSQL    | /* a /* b */ replace into t values (replace('a', 'b', 'c'))        | REPLACE t          | t
        STANDARD | insert or replace into [t] values ('\\'); begin immediate          | INSERT t, BEGIN    | t
        STANDARD | select id from final table (insert into t values (default))        | INSERT t           | t
        STANDARD | create trigger x after insert on t begin delete from u; end        | CREATE             | +
        STANDARD | begin pay(1); commit; end;                                         | DO                 | * +
        STANDARD | {? = call shop.pay}                                                | CALL               | pay
        STANDARD | pragma journal_mode                                                | PRAGMA             | ~~
        """)
    void otherDatabasesHaveWordsAndQuotesOfTheirOwn(Syntax syntax, String sql, String names, String reach) {
        List<Statement> statements = Statement.allIn(sql, syntax);

        assertThat(statements.stream()
                        .map(each -> (each.verb() + " " + each.table()).strip())
                        .collect(joining(", ")))
                .isEqualTo(names);
        assertThat(String.join(" ", new TreeSet<>(statements.get(0).reach()))).isEqualTo(reach);
    }

    @Test
    void aHugeLiteralIsReadWithoutRecursion() {
        assertThat(Statement.allIn(
                        "select E'" + "a\\'".repeat(500_000) + "', $$" + "b;".repeat(500_000) + "$$", Syntax.POSTGRES))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        with a as (insert into t values (1), (f(2)) returning id) select count(*) from a | f t
        with a as (select 1), b as (delete from "Shop".t returning id) select id from b  | t
        insert into t(id) select id from big on conflict (id) do update set n = 1        | t
        select * from jobs where n = (1) and id in (select max(id) from t) for update    | ''
        select * from shop.pay($1)                                                       | pay
        call pay($1)                                                                     | pay
        copy t (a) from stdin                                                            | t
        copy t (a) to stdout                                                             | ''
        create table t (id int)                                                          | +
        do $$ begin end $$                                                               | * +
        """)
    void aStatementReachesTheTablesThatItWritesAndTheFunctionsThatItCalls(String sql, String names) {
        assertThat(String.join(
                        " ",
                        new TreeSet<>(
                                Statement.allIn(sql, Syntax.POSTGRES).get(0).reach())))
                .isEqualTo(names);
    }

    @Test
    void anEffectShowsNoStringConstant() {
        assertThat(Statement.allIn(
                                "insert into users values ($1, 's3cret', E's3\\'cret', $x$s3cret$x$, 7)",
                                Syntax.POSTGRES)
                        .get(0)
                        .masked())
                .isEqualTo("insert into users values ($1, '***', '***', '***', 7)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update users set password = 's3cret' where id = 7",
                "insert into users (name, pwd) values ('a', 's3cret')",
                "/* a /* b */ it's */ update users set password = 's3cret'",
                "update users set password = 's3cret",
                "update users set password = $é$s3cret$é$",
                "update users set password = E'a'\n'\\'s3cret'",
                "update users set name = 'a' -- password=s3cret",
                "insert into users values ('a', crypt('s3cret', gen_salt('bf')))",
                "select dblink_connect('host=db user=shop password=s3cret')",
                "create subscription s connection 'postgresql://shop:s3cret@db/shop' publication p"
            })
    void theHistoryKeepsNoPasswordOfAStatement(String sql) {
        assertThat(shown(sql)).contains("***").doesNotContain("s3cret", Digest.of(UTF_8.encode(sql)));
    }

    @Test
    void statementsThatDifferInAMaskedConstantStillDiffer() {
        assertThat(shown("update users set password = 'a'")).isNotEqualTo(shown("update users set password = 'b'"));
    }
}
