package dev.aftermath.fault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultTextTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hangs",
                "resets at:after-bytes:100",
                "closes at:after-headers",
                "hangs at:after-chunks:2",
                "resets at:after-sse-events:3",
                "loses-reply on:COMMIT first:1",
                "ends-stream at:after-messages:2",
                "fails-with:25006 writes on-open-connections",
                "hangs on:COMMIT on-open-connections first:1",
                "delivers-twice",
                "delivers-late",
                "holds after:2 every:3",
                "unavailable",
                "connect-timeout",
                "drops-connections",
                "silences-open-connections",
                "refuses-new-connections",
                "responds-with:429 header:\"Retry-After: 1\" on:\"POST /charges\" first:2",
                "commits-then-responds-with:504 filler:1000000000",
                "fails-with:40001",
                "rate-limits:4 writes where:lead_id=L1 where:version=1 through:9",
                "slow:1500ms",
                "slow:0.25ms jitter:10ms direction:both",
                "bandwidth:1024 direction:upstream",
                "slices:8 delay:5ms"
            })
    void everyFaultHasOneTextForm(String text) {
        assertThat(Fault.parse(text)).hasToString(text);
    }

    @Test
    void anyTextSurvivesTheRoundTrip() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            String text = "x"
                    + random.ints(random.nextInt(30), 0, 0x250)
                            .mapToObj(Character::toString)
                            .collect(joining());
            Fault fault = new Fault(
                    Selector.ALL.operation(text).field("name", text),
                    new Action.RespondsWith(new SyntheticReply(200).withBody(text), random.nextBoolean()));
            assertThat(Fault.parse(fault.toString())).isEqualTo(fault);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "hang|'hang' is not an action. Start with one of: bandwidth, closes,",
                "hangs frist:2|'frist' is not a setting of hangs",
                "hangs first:1 first:2|'first' is given twice",
                "hangs every:0|every must be at least 1",
                "hangs on:GET /a|'/a' is not a word or name:value",
                "hangs at:later|'later' is not one of: next-write, after-bytes,",
                "holds at:after-headers|'holds' takes no moment",
                "ends-stream|'ends-stream' needs a moment at which a reply can end",
                "ends-stream at:after-bytes:9|'ends-stream' needs a moment at which a reply can end",
                "unavailable on-open-connections|acts on connections",
                "slow:5|'slow' needs a time such as 250ms or 2s",
                "responds-with|needs a whole number",
                "responds-with:99|between 200 and 599",
                "responds-with:204 body:x|can't have a body",
                "responds-with:200 header:\"A: b\\r\\nC: d\"|has a line break",
                "unavailable first:1|acts on connections"
            })
    void aMistakeIsNamed(String text, String message) {
        assertThatThrownBy(() -> Fault.parse(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }
}
