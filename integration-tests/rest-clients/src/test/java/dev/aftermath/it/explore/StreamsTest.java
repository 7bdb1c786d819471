package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.it.InventoryClient;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

/** An operation that reads the events 1 to 5, or as many as come before an error, and stores them as one answer. */
@QuarkusTest
class StreamsTest extends Exploring {

    @RestClient
    InventoryClient inventory;

    private Explorer.Operation storesWhen(Predicate<List<String>> looksComplete) {
        return trial -> {
            List<String> events = inventory
                    .events()
                    .onFailure()
                    .recoverWithCompletion()
                    .collect()
                    .asList()
                    .await()
                    .atMost(Duration.ofSeconds(20));
            String answer = Records.record(trial.id(), 1, "read " + String.join(", ", events));
            return looksComplete.test(events) ? honestly(() -> cards.create(trial.id(), answer)) : Claim.UNKNOWN;
        };
    }

    @Test
    void halfAnAnswerIsStoredAsComplete() {
        Explorer.Operation trusting = storesWhen(events -> !events.isEmpty());
        Exploration exploration = explorer.depth(1).explore(trusting);

        assertThat(found(exploration))
                .containsExactly(
                        "wrong_state at rest-client:cards under 'closes at:after-messages:1 on rest-client:inventory GET /items/events #1'");
        assertThat(found(explorer.only(exploration.findings().get(0).plan()).explore(trusting)))
                .isEqualTo(found(exploration));
    }

    @Test
    void itsTwinWaitsForTheLastEvent() {
        explorer.explore(storesWhen(events -> events.contains("5"))).assertSafe();
    }
}
