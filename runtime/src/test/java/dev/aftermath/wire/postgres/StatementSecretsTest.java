package dev.aftermath.wire.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementSecretsTest {

    @Test
    void anEffectShowsNoStringConstant() {
        assertThat(Statement.allIn("insert into users values ($1, 's3cret', E's3\\'cret', $x$s3cret$x$, 7)")
                        .get(0)
                        .withoutStrings())
                .isEqualTo("insert into users values ($1, '***', '***', '***', 7)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update users set password = 's3cret' where id = 7",
                "insert into users (name, pwd) values ('a', 's3cret')",
                "select dblink_connect('host=db user=shop password=s3cret')",
                "create subscription s connection 'postgresql://shop:s3cret@db/shop' publication p"
            })
    void theHistoryKeepsNoPasswordOfAStatement(String sql) {
        assertThat(Statement.allIn(sql).get(0).shown()).contains("***").doesNotContain("s3cret");
    }

    @Test
    void statementsThatDifferInAMaskedConstantStillDiffer() {
        var both = Statement.allIn("update users set password = 'a'; update users set password = 'b'");
        assertThat(both.get(0).shown()).isNotEqualTo(both.get(1).shown());
    }
}
