package dev.aftermath.wire.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StatementSecretsTest {

    @Test
    void anEffectShowsNoStringConstant() {
        assertThat(Statement.allIn("insert into users values ($1, 's3cret', E's3\\'cret', $x$s3cret$x$, 7)")
                        .get(0)
                        .withoutStrings())
                .isEqualTo("insert into users values ($1, '***', '***', '***', 7)");
    }
}
