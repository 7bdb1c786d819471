package dev.aftermath.incidents;

import static io.restassured.RestAssured.post;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs docs/double-charge.md, and holds its output to the real one. */
@QuarkusTest
class DoubleChargeGuideTest {
    private static final Path GUIDE = Path.of("../../docs/double-charge.md");

    private String version = System.getProperty("checkout", "fixed");

    @Inject
    Explorer explorer;

    @Test
    void checkoutSurvivesEveryFault() {
        explorer.explore(trial -> Claim.ofStatus(checkout(trial.id()).statusCode()))
                .assertSafe();
    }

    @Test
    void theBuggyCheckoutFailsAsTheGuideShows() throws IOException {
        version = "buggy";

        Throwable failure = catchThrowable(this::checkoutSurvivesEveryFault);

        assertThat(failure).isInstanceOf(AssertionError.class);
        assertThat(withoutIdsAndPaths(failure.getMessage()))
                .isEqualTo(withoutIdsAndPaths(blocks("text").get(0)));
    }

    private Response checkout(String orderId) {
        return post("/checkout/{version}/{orderId}", version, orderId);
    }

    private static List<String> blocks(String languages) throws IOException {
        return Pattern.compile("(?s)```(?:" + languages + ")\n(.*?)```")
                .matcher(Files.readString(GUIDE))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static String withoutIdsAndPaths(String message) {
        return message.replaceAll("Report: .*|\\d+ s (were|sat)|trial-\\w+", "").strip();
    }
}
