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
