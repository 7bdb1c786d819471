package dev.aftermath.incidents.streams;

import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.incidents.Callers;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class QuietStreamTest {
    @Inject
    Faults faults;

    private CompletableFuture<Integer> pricesFromAQuietStream(String version) {
        ActiveFault quiet = faults.target(TickerClient.class).hangs(Moment.Http.afterHeaders());
        CompletableFuture<Integer> status = Callers.call("/prices/" + version);
        quiet.awaitStrike(Callers.PATIENCE);
        return status;
    }

    @Test
    void theReaderWaitsAsLongAsTheStreamIsQuiet() {
        Callers.assertStillWaits(pricesFromAQuietStream("buggy"));
    }

    @Test
    void anIdleTimeoutEndsTheWait() {
        get("/prices/buggy").then().statusCode(200);
        assertThat(pricesFromAQuietStream("fixed"))
                .succeedsWithin(Callers.PATIENCE)
                .isEqualTo(503);
    }
}
