package dev.aftermath.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.Json;
import org.junit.jupiter.api.Test;

class EffectLogTest {

    @Test
    void aStoredRecordIsShownBeforeAndAfterWithNoSecret() {
        String row = """
                {"balance": %d, "password": "hush", "note": "sk_live_hush 1", "owner": {"api_key": "hush"}, "tokens": ["hush"]}""";
        RecordChange debit = new RecordChange(
                Origin.of("datasource:<default>:jdbc", "wallets"),
                Effect.Kind.UPDATE,
                RecordId.unique("7"),
                1,
                Json.read(row.formatted(10)),
                Json.read(row.formatted(7)),
                0);

        EffectLog.EffectView view = EffectLog.view(1, debit, "");

        assertThat(view.before()).contains("\"balance\":10");
        assertThat(view.after()).contains("\"balance\":7");
        assertThat(view.toString()).doesNotContain("hush");
    }
}
