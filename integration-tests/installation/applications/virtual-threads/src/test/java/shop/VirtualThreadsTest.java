package shop;

import static io.restassured.RestAssured.post;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class VirtualThreadsTest {
    @Test
    void aDoubleClickIsFoundAndALockPasses(Explorer explorer) {
        assertEquals(
                List.of("race_anomaly"),
                clickTwice(explorer, "checked").findings().stream().map(Finding::kind).toList());
        clickTwice(explorer, "locked").assertSafe();
    }

    private static Exploration clickTwice(Explorer explorer, String variant) {
        return explorer.menu("overlaps")
                .explore(trial -> Claim.ofStatus(post("/renewals/" + variant + "/" + trial.id()).statusCode()));
    }
}
