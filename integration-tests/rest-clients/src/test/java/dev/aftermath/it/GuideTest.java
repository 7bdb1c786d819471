package dev.aftermath.it;

import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Endpoint;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The code of docs/writing-tests.md. */
@QuarkusTest
class GuideTest {

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Explorer explorer;

    @Test
    void aHungInventoryGivesA503() {
        try (ActiveFault hang = faults.target(InventoryClient.class).hangs()) {
            when().post("/orders").then().statusCode(503);
        }
        when().post("/orders").then().statusCode(201);
    }

    @Test
    void theBreakerSparesAFailingInventory() {
        faults.target(InventoryClient.class).http().respondsWith(500);

        when().post("/orders").then().statusCode(503);
        when().post("/orders").then().statusCode(503);

        assertEquals(1, faults.target(InventoryClient.class).traffic().count());
    }

    @Test
    void aRepeatedOrderReservesOnce() {
        Endpoint reserve = faults.target(InventoryClient::reserve);
        try (ActiveFault lost = reserve.forFirst(1).losesReply()) {
            when().post("/orders").then().statusCode(503);
        }
        when().post("/orders").then().statusCode(201);

        reserve.traffic().assertSameHeader("Idempotency-Key").assertSameBody();
        assertEquals(1, effects.of(InventoryClient.class).size());
        effects.assertNoViolations();
    }

    @Test
    void anOrderWaitsForItsReservation() {
        ActiveFault held = faults.target(InventoryClient.class).holds();
        CompletableFuture<Integer> order =
                CompletableFuture.supplyAsync(() -> when().post("/orders").statusCode());

        held.awaitStrike(Duration.ofSeconds(20));
        assertFalse(order.isDone());

        held.close();
        assertEquals(201, order.join());
    }

    @Test
    void anOrderSurvivesEveryFault() {
        explorer.explore(trial -> Claim.ofStatus(when().post("/orders").statusCode()))
                .assertSafe();
    }

    @Test
    void everyCodeBlockOfTheGuideIsInThisClass() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/aftermath/it/GuideTest.java"));
        List<String> blocks = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../../docs/writing-tests.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).isNotEmpty().allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block));
    }
}
