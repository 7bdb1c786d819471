package dev.aftermath.leads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Catalogue;
import dev.aftermath.leads.harness.Engine;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.harness.SuiteCase;
import dev.aftermath.leads.harness.variants.Variant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@QuarkusTest
class VariantsTest {

    @Inject
    ScenarioRunner runner;

    @ParameterizedTest
    @MethodSource("dev.aftermath.leads.harness.Catalogue#all")
    void eachMutationShowsItsTargetAndTheEnginesAgree(Scenario scenario) {
        SuiteCase verdict = SuiteCase.run(
                scenario,
                variant -> {
                    Run direct = runner.replay(scenario, variant, Engine.DIRECT);
                    Run wire = runner.replay(scenario, variant, Engine.HTTP);
                    assertThat(wire.timeline()).as("%s", variant).isEqualTo(direct.timeline());
                    assertThat(wire.canonicalDigest()).as("%s", variant).isEqualTo(direct.canonicalDigest());
                    return wire;
                },
                false);
        assertThat(verdict.failures()).isEmpty();
    }

    /** Users keep digests, so a change of the rules or the report must not move one. */
    @Test
    void theDigestsOfAFailingAndAPassingRunStayAsReleased() {
        Scenario lostReply = Catalogue.load("FL04");
        assertThat(Stream.of(Variant.declared(lostReply, lostReply.mutations().get(0)), Variant.CANDIDATE))
                .map(variant -> runner.replay(lostReply, variant, Engine.DIRECT).canonicalDigest())
                .containsExactly(
                        "95af22875ff55b0e02967ba46b0423e45de4932960a8b22986dce86f902718bc",
                        "6a5f2632920a58d6419f7f320c915518f02681f339d80e7e2a0a5a234bc809b8");
    }

    @Test
    void someScenarioCatchesEachVariant() {
        assertThat(Catalogue.all().stream()
                        .flatMap(scenario ->
                                scenario.mutations().stream().map(mutation -> Variant.declared(scenario, mutation))))
                .containsAll(Variant.unsafe());
    }

    @Test
    void noVariantFailsWithoutAFault() {
        assertThat(Variant.unsafe())
                .hasSize(13)
                .allSatisfy(variant -> runner.replay(Catalogue.load("FL01"), variant, Engine.DIRECT)
                        .assertPassed());
    }
}
