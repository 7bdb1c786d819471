package dev.aftermath.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestSourceTest {

    private static final Path RUN_BY_THE_SAMPLE =
            Path.of("../samples/incidents/src/test/java/dev/aftermath/incidents/DuplicateEffectAtPaymentsTest.java");

    @Test
    void isTheTestThatASampleRuns() throws IOException {
        String source = new TestSource(
                        "duplicate_effect at payments",
                        "loses-reply on rest-client:payments POST /charges #1",
                        List.of())
                .source(OwnEndpoint.of("POST", "/checkout/fixed/{id}", "Delivery-Id: {id}", "{\"order\": \"{id}\"}"));

        assertThat(source)
                .isEqualToIgnoringWhitespace(
                        Files.readString(RUN_BY_THE_SAMPLE).replaceAll("package .*|/\\*\\*.*", ""));
    }

    @Test
    void aMaskedRequestHoldsNoSecret() {
        OwnEndpoint endpoint =
                OwnEndpoint.of("PUT", "/a/{id}?key=s3cret", "X-Api-Key: s3cret", "{\"password\": \"s3cret\"}");

        assertThat(new TestSource(
                                "wrong_state at <default>:jdbc",
                                "repeats",
                                ExploreOptions.of(1, 5, "jobs, POST /alerts").asCode(false))
                        .source(endpoint.masked()))
                .contains(
                        "class WrongStateAtDefaultJdbcTest",
                        "ofSeconds(5)",
                        ".allowing(\"jobs\", \"POST /alerts\")",
                        ".put(\"/a/{id}?key=***\"")
                .doesNotContain("s3cret");
    }
}
