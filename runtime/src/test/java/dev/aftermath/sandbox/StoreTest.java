package dev.aftermath.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.aftermath.check.Histories;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoreTest {
    private final History history = Histories.empty();
    private final Store store = new Store(Origin.of("shop", "/orders"), "o", new Recorder(history));

    @Test
    void eachEffectCountsTheLiveRecordsOfItsMoment() {
        Random random = new Random(1);
        List<Integer> expected = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            Row row = new Row("o-" + random.nextInt(12), "lead-" + random.nextInt(2), new IntNode(i));
            List<JsonNode> before = live(row.identity());
            if (random.nextInt(4) == 0 && !before.isEmpty()) {
                store.cancel(0, store.live(row.identity()).subList(0, 1));
            } else {
                store.replace(0, row, random.nextInt(9) == 0 ? store.live(row.identity()) : List.of());
            }
            expected.add(live(row.identity()).size());
        }

        assertThat(history.events(RecordChange.class).stream()
                        .map(RecordChange::live)
                        .toList())
                .isEqualTo(expected);
    }

    @Test
    void holdsAGreatManyDuplicates() {
        IntStream.range(0, 200_000).forEach(i -> store.put(0, new Row(store.nextId(), "7", new IntNode(i))));

        assertThat(history.events(RecordChange.class).get(199_999).live()).isEqualTo(200_000);
    }

    private List<JsonNode> live(String identity) {
        return store.live(identity).stream().map(Row::fields).toList();
    }
}
