package dev.aftermath.appointments;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.aftermath.appointments.format.YamlText;
import dev.aftermath.report.Report;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scenario in format 1. Those that are loaded or parsed have been checked. */
@JsonNaming(SnakeCaseStrategy.class)
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonPropertyOrder({"schema_version"})
public record Scenario(
        String id,
        String title,
        @Nullable String description,
        long seed,
        long horizon,
        Map<String, Fact> facts,
        Map<Service, List<RowSpec>> initial,
        List<Token> schedule,
        List<ScenarioFault> faults,
        Expected expected,
        List<Mutation> mutations,
        @Nullable Reduction reduction,
        @JsonIgnore Origin origin)
        implements Report.Subject {
    /** An unsafe variant, and the violation that it must show. */
    public record Mutation(String variant, RuleSignature target) {}

    @JsonNaming(SnakeCaseStrategy.class)
    public record Reduction(boolean eligible, List<String> requiredFaultIds, List<String> pinnedFacts) {}

    /** Where it was read from, for the errors that come to light later. */
    public record Origin(String file, Map<String, Integer> tokenLines, Map<String, Integer> variantLines) {
        public InvalidScenario atToken(String tokenId, String problem) {
            return new InvalidScenario(file, tokenLines.getOrDefault(tokenId, 0), problem);
        }

        public InvalidScenario atVariant(String variant, String problem) {
            return new InvalidScenario(file, variantLines.getOrDefault(variant, 0), problem);
        }
    }

    /** Reads a YAML or JSON file, or throws {@link InvalidScenario}. */
    public static Scenario load(Path file) {
        return ScenarioFiles.load(file);
    }

    /** The same for a stream, which is closed. Errors call it {@code name}. */
    public static Scenario read(InputStream in, String name) {
        return ScenarioFiles.read(in, name);
    }

    public static Scenario parse(String text, String name) {
        return read(new ByteArrayInputStream(text.getBytes(UTF_8)), name);
    }

    /** The file itself, or the YAML and JSON scenarios under a folder, by name. A folder with none is an {@link InvalidScenario}. */
    public static List<Path> files(Path fileOrFolder) {
        return ScenarioFiles.under(fileOrFolder);
    }

    @JsonProperty
    public int schemaVersion() {
        return 1;
    }

    Scenario withSchedule(List<Token> tokens) {
        return with(List.copyOf(tokens), mutations);
    }

    /** This scenario with that mutation as its only one. */
    public Scenario withMutation(Mutation mutation) {
        return with(schedule, List.of(mutation));
    }

    private Scenario with(List<Token> tokens, List<Mutation> declared) {
        return new Scenario(
                id,
                title,
                description,
                seed,
                horizon,
                facts,
                initial,
                tokens,
                faults,
                expected,
                declared,
                reduction,
                origin);
    }

    /** A text that reads back as this scenario. */
    public String toYaml() {
        return YamlText.of(this);
    }

    @Override
    public String toString() {
        return id + ": " + title;
    }
}
