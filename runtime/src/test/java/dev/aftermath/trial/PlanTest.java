package dev.aftermath.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "no faults",
                "loses-reply on rest-client:payments POST /charges/{id}/refund #1",
                "responds-with:429 on rest-client:a GET /x #12 in run 2; fails-with:40001 on datasource:<default>:jdbc COMMIT #1",
                "responds-with:503 always on a POST /x #1; loses-reply then responds-with:503 on b POST /y;v=1 #2",
                "responds-with:500 body:\"later on then never\" on a GET /x #1",
                "resets at:after-bytes:10 on a GET /x #1",
                "overlaps at:reply on a SELECT x #1; resets on a INSERT x #1 by the second caller in run 2",
                "races:\"the other owner\" on a GET /x #1 by the second caller",
                "races:webhooks on a GET /x #1; resets on a PUT /x #1 in webhook 2",
                "crashes at:reply on a POST /x #1 in background",
                "crashes; redelivers; repeats"
            })
    void readsWhatItWrites(String text) {
        assertThat(Plan.parse(text)).hasToString(text);
    }

    @Test
    void readsAPlanThatWasPastedOverSeveralLines() {
        assertThat(Plan.parse("  resets on a GET /x #1;\r\n   resets on a\n GET /x #2\n"))
                .hasToString("resets on a GET /x #1; resets on a GET /x #2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "resets|Can't read the plan at 'resets'. Copy it from a finding, or write it as 'loses-reply on rest-client:payments POST /charges #1'.",
                "resets on a GET /x #0|Can't read the plan at 'resets on a GET /x #0'.",
                "explodes on a GET /x #1|Can't read the fault: 'explodes' is not an action.",
                "unavailable on a GET /x #1|'unavailable' is not an action on one call, and the explorer picks the calls itself.",
                "resets first:2 on a GET /x #1|'resets first:2' is not an action on one call",
                "races on a X #1; crashes|The plan 'races on a X #1; crashes' has more than one race or crash.",
                "resets on a X #1; closes on a X #1|The plan 'resets on a X #1; closes on a X #1' has two faults on one call."
            })
    void saysWhatIsWrong(String text, String message) {
        assertThatThrownBy(() -> Plan.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(message);
    }
}
