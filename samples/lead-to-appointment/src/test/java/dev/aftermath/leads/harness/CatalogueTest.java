package dev.aftermath.leads.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.appointments.Rule;
import dev.aftermath.appointments.RuleSignature;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioReduction;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.leads.harness.variants.Variant;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.Validator;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/** What particular scenarios are there to show. That all of them pass is the suite's business. */
@QuarkusTest
class CatalogueTest {

    private static final Path BUNDLED = Path.of("src/main/resources/scenarios");
    private static final Path REJECTED = Path.of("src/test/resources/rejected");

    @Inject
    ScenarioRunner runner;

    private Run candidate(Scenario scenario) {
        return runner.replay(scenario, Variant.CANDIDATE, Engine.DIRECT);
    }

    private List<ServiceState.Attempt> bookingAttempts(String id) {
        return candidate(Catalogue.load(id))
                .assertPassed()
                .state(Service.CALENDAR)
                .attempts();
    }

    private static Scenario rejected(String id) {
        return Scenario.load(REJECTED.resolve(id + ".yaml"));
    }

    @Test
    void theIndexNamesEveryFileByItsId() {
        assertThat(Scenario.files(BUNDLED))
                .map(file -> Scenario.load(file).id())
                .containsExactlyInAnyOrderElementsOf(Catalogue.ids());
    }

    @Test
    void theSchemaTakesWhatTheReaderTakesAndWrites() throws IOException {
        Validator schema = Validator.create(
                JsonSchema.of(new JsonObject(Files.readString(Path.of("../../docs/scenario.schema.json")))),
                new JsonSchemaOptions().setDraft(Draft.DRAFT7).setBaseUri("app://"));
        Predicate<String> valid = yaml -> schema.validate(new JsonObject(new Yaml().<Map<String, Object>>load(yaml)))
                .getValid();
        for (Path file : Scenario.files(BUNDLED)) {
            assertThat(valid)
                    .accepts(Files.readString(file), Scenario.load(file).toYaml());
        }
        String lostReply = Files.readString(BUNDLED.resolve("FL04.yaml"));
        assertThat(valid)
                .rejects(
                        Files.readString(REJECTED.resolve("misspelt-key.yaml")),
                        lostReply.replace("at: 0, ", ""),
                        lostReply.replace("timeout_after_commit", "timeout"));
        for (Rule rule : Rule.values()) {
            assertThat(valid).accepts(lostReply.replace("CRM_CONTACT_IDENTITY", rule.name()));
        }
    }

    @Test
    void theNoisyExampleReducesToItsFirstDelivery() {
        Scenario noisy = Catalogue.load("noisy-lost-reply");
        Scenario.Mutation mutation = noisy.mutations().get(0);
        ScenarioReduction reduction = ScenarioReduction.of(
                noisy,
                mutation.target(),
                smaller -> runner.replay(smaller, Variant.declared(noisy, mutation), Engine.DIRECT),
                this::candidate);
        assertThat(reduction.status()).isEqualTo(ScenarioReduction.Outcome.REPRODUCED);
        assertThat(reduction.originalTokens()).isEqualTo(6);
        assertThat(reduction.remainingTokens()).isEqualTo(1);
    }

    @Test
    void attemptsComeWhenTheDescriptionsSay() {
        assertThat(bookingAttempts("outage-with-retry-after"))
                .map(ServiceState.Attempt::tick)
                .containsExactly(0L, 8L);
        assertThat(bookingAttempts("reply-lost-twice"))
                .map(attempt -> attempt.outcome().word())
                .containsExactly("committed", "replayed", "replayed");
        assertThat(bookingAttempts("endless-outage")).hasSize(501);
    }

    @Test
    void aForbiddenConfirmationFailsTheCandidate() {
        assertThat(candidate(rejected("old-confirmation"))
                        .shows(new RuleSignature(Rule.LATEST_REQUEST_REVISION, "notifications", "lead-1", 2)))
                .isTrue();
    }

    @Test
    void aFaultOutOfReachMakesTheRunInvalid() {
        assertThat(candidate(rejected("fault-out-of-reach")).unreachedFaults()).containsExactly("outage");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            misspelt-key        | :12: Unknown key 'faultz' in the scenario. Did you mean 'faults'?
            reopened-lead       | :11: Fact 'reopening' reopens the closed lead lead-1
            request-with-status | :9: Fact 'request' is a request with the status priority, but only an operator sets a status.
            """)
    void badInputIsRefusedByName(String id, String message) {
        assertThatThrownBy(() -> rejected(id)).hasMessageContaining(message);
    }
}
