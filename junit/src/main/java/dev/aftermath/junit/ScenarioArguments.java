package dev.aftermath.junit;

import dev.aftermath.appointments.Scenario;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.AnnotationBasedArgumentsProvider;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Reads the scenarios of a {@link ScenarioSource}. */
final class ScenarioArguments extends AnnotationBasedArgumentsProvider<ScenarioSource> {
    @Override
    protected Stream<Arguments> provideArguments(
            ParameterDeclarations parameters, ExtensionContext context, ScenarioSource source) {
        return Stream.of(source.value())
                .flatMap(path -> Scenario.files(Path.of(path)).stream())
                .map(Scenario::load)
                .map(Arguments::of);
    }
}
