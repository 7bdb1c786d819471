package dev.aftermath.dev;

import static dev.aftermath.report.ExplorationText.literal;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The source of a {@code @QuarkusTest} that runs one plan on one endpoint, and so fails until its finding is mended.
 *
 * @param name words to name its class by
 * @param options further calls on the explorer, as code
 */
record TestSource(String name, String plan, List<String> options) {

    private static final String TEMPLATE = """
            import static io.restassured.RestAssured.given;

            import dev.aftermath.Claim;
            import dev.aftermath.Explorer;
            import io.quarkus.test.junit.QuarkusTest;
            import jakarta.inject.Inject;
            import org.junit.jupiter.api.Test;

            @QuarkusTest
            class %sTest {
                @Inject
                Explorer explorer;

                @Test
                void survivesThePlan() {
                    explorer.only(%s)%s
                            .explore(trial -> Claim.ofStatus(given()%s
                                    .statusCode()))
                            .assertSafe();
                }
            }
            """;
    private static final String OPTION = "\n" + " ".repeat(16) + ".";
    private static final String PART_OF_REQUEST = "\n" + " ".repeat(24) + ".";

    String source(OwnEndpoint endpoint) {
        // The path is the whole one, and is sent as it was typed.
        List<String> request = new ArrayList<>(List.of("basePath(\"\")", "urlEncodingEnabled(false)"));
        endpoint.allHeaders()
                .forEach((header, value) -> request.add("header(" + literal(header) + ", " + withId(value) + ")"));
        if (!endpoint.body().isBlank()) {
            request.add("body(" + withId(endpoint.body()) + ")");
        }
        request.add(endpoint.method().toLowerCase(Locale.ROOT) + "(" + withId(endpoint.path()) + ")");
        return TEMPLATE.formatted(
                className(),
                literal(plan),
                options.stream().map(option -> OPTION + option).collect(joining()),
                PART_OF_REQUEST + String.join(PART_OF_REQUEST, request));
    }

    private String className() {
        return Stream.of(name.split("[^A-Za-z0-9]+"))
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(joining());
    }

    private static String withId(String text) {
        if (text.equals(OwnEndpoint.TRIAL_ID)) {
            return "trial.id()";
        }
        return literal(text) + (text.contains(OwnEndpoint.TRIAL_ID) ? ".replace(\"{id}\", trial.id())" : "");
    }
}
