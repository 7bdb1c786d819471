package dev.aftermath.leads.generated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.appointments.Barrier;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.appointments.Token;
import dev.aftermath.leads.harness.Engine;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.harness.variants.Variant;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the candidate against an independent model. {@code -Dgenerated=10000} tries more seeds. */
@QuarkusTest
class GeneratedScenariosTest {
    private static final int SEEDS = Integer.getInteger("generated", 300);
    private static final int SEEDS_OVER_THE_WIRE = SEEDS / 10;

    @Inject
    ScenarioRunner runner;

    private static Stream<Scenario> scenarios(int count) {
        return LongStream.range(0, count)
                .mapToObj(seed -> Generator.generate(seed).scenario());
    }

    @Test
    void theCandidateDoesWhatTheModelDoes() {
        for (long seed = 0; seed < SEEDS; seed++) {
            Generator.Generated generated = Generator.generate(seed);
            Run run = runner.replay(generated.scenario(), Variant.CANDIDATE, Engine.DIRECT)
                    .assertPassed();
            for (Service service : Service.values()) {
                assertThat(run.state(service).attempts())
                        .as("seed %d, %s", seed, service)
                        .map(ServiceState.Attempt::tick)
                        .isEqualTo(generated.attemptTicks().get(service));
                assertThat(run.state(service).committedEffects())
                        .as("seed %d, %s", seed, service)
                        .hasSize(generated.effects().get(service));
            }
        }
    }

    @Test
    void bothEnginesAgree() {
        scenarios(SEEDS_OVER_THE_WIRE).forEach(scenario -> {
            Run direct = runner.replay(scenario, Variant.CANDIDATE, Engine.DIRECT);
            Run wire = runner.replay(scenario, Variant.CANDIDATE, Engine.HTTP).assertPassed();
            assertThat(wire.timeline()).as(scenario.id()).isEqualTo(direct.timeline());
            assertThat(wire.state()).as(scenario.id()).isEqualTo(direct.state());
            assertThat(wire.canonicalDigest()).as(scenario.id()).isEqualTo(direct.canonicalDigest());
        });
    }

    @Test
    void theScenariosCatchEveryUnsafeVariant() {
        assertThat(Stream.of(Variant.values()).filter(variant -> variant != Variant.CANDIDATE))
                .allMatch(variant -> scenarios(100)
                        .anyMatch(scenario -> !runner.replay(scenario, variant, Engine.DIRECT)
                                .violations()
                                .isEmpty()));
    }

    @Test
    void theScenariosUseEveryActionBarrierAndFault() {
        List<Scenario> scenarios = scenarios(100).toList();
        List<Token> tokens = scenarios.stream()
                .flatMap(scenario -> scenario.schedule().stream())
                .toList();
        assertThat(tokens).map(Token::action).contains(Token.Kind.values());
        assertThat(tokens.stream().map(Token::after).filter(Objects::nonNull).map(Barrier::point))
                .contains(Barrier.Point.values());
        assertThat(scenarios).flatMap(Scenario::faults).map(ScenarioFault::mode).contains(ScenarioFault.Mode.values());
    }
}
