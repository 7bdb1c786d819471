package dev.aftermath.leads;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.leads.harness.Catalogue;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

@QuarkusTest
class CommandLineTest {

    private static final Path SCENARIOS = Path.of("src/main/resources/scenarios");

    @Inject
    CommandLine.IFactory beans;

    private Path folder;

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        folder = temporary;
    }

    private Outcome aftermath(Object... arguments) {
        return Outcome.of(beans, folder, arguments);
    }

    private JsonNode json(String file) throws IOException {
        return new ObjectMapper().readTree(folder.resolve(file).toFile());
    }

    private Path lostReplyWith(String text, String replacement) throws IOException {
        return Files.writeString(
                folder.resolve("edited.yaml"),
                Files.readString(SCENARIOS.resolve("FL04.yaml")).replace(text, replacement));
    }

    @Test
    void helpIsACommandToo() {
        Outcome help = aftermath("help", "replay");

        assertThat(help.exit()).isZero();
        assertThat(help.out()).contains("Usage: aftermath replay");
    }

    @Test
    void eachReplayInTheManualShowsAFailureBesideAPass() throws IOException {
        for (List<String> command : Manual.commands("./aftermath replay")) {
            Outcome outcome = aftermath(command.stream()
                    .map(word -> word.startsWith("reports/") ? folder.resolve(word) : word)
                    .toArray());

            assertThat(outcome.exit()).as("%s: %s", command, outcome.err()).isZero();
            assertThat(outcome.out())
                    .containsSubsequence("FAILED", "duplicate_effect", "candidate PASSED", "Report: DIR/reports/");
        }
    }

    @Test
    void replayTellsTheStoryAndWritesBothReports() throws IOException {
        Outcome outcome = aftermath("replay", "FL04", "--http", "--out", folder);
        assertThat(outcome.exit()).isZero();
        assertThat(outcome.out())
                .containsSubsequence(
                        "fault lost-reply: crm commits write 1 of lead-1 v1, and the reply is lost",
                        "M02_fresh_key_on_retry FAILED (loopback-http)",
                        "left 2 contacts, 1 booking, 1 confirmation after 4 writes",
                        "witness of duplicate_effect/CRM_CONTACT_IDENTITY/crm/lead-1/1:",
                        "candidate PASSED (loopback-http)",
                        "left 1 contact, 1 booking, 1 confirmation after 4 writes",
                        "Report: DIR/report.html");
        assertThat(json("report.json").fieldNames())
                .toIterable()
                .containsExactly("schema_version", "scenario", "synthetic", "passed", "summary", "runs", "reduction");
        assertThat(json("report.json").get("passed").asBoolean()).isTrue();
        assertThat(json("report.json").at("/runs/unsafe/violations/0/class").asText())
                .isEqualTo("duplicate_effect");
        assertThat(folder.resolve("report.html")).isNotEmptyFile();
    }

    @Test
    void aReducedScenarioReplaysWithItsVariant() throws IOException {
        assertThat(aftermath(
                                "replay",
                                "noisy-lost-reply",
                                "--variant",
                                "M03_partial_state_is_success",
                                "--reduce",
                                "--out",
                                folder)
                        .out())
                .contains("Reduction: reproduced", "no other token can go alone", "Reduced scenario: DIR/reduced.yaml");
        assertThat(json("report.json").at("/reduction/remaining_tokens").asInt())
                .isOne();
        assertThat(aftermath("suite", folder.resolve("reduced.yaml")).out())
                .contains("1/1 candidates passed, 1/1 mutations detected");
    }

    @Test
    void aReplayLeavesNoReducedScenarioOfAnEarlierOne() {
        Path reduced = folder.resolve("reduced.yaml");
        aftermath("replay", "FL04", "--reduce", "--out", folder);
        assertThat(aftermath("replay", reduced, "--out", folder).exit()).isZero();
        assertThat(reduced).as("the scenario that was replayed").exists();

        aftermath("replay", "FL01", "--out", folder);
        assertThat(reduced).doesNotExist();

        aftermath("replay", "FL04", "--reduce", "--out", folder);
        aftermath("replay", "FL01", "--reduce", "--out", folder);
        assertThat(reduced).doesNotExist();
    }

    /** DIR/in holds the scenario under the name in the first column. The other names are links to it, or to its folder. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mine.json    | suite DIR/in/mine.json --out DIR/in/mine.json
            mine.yaml    | suite DIR/in --junit DIR/in/./mine.yaml
            mine.yaml    | suite src/main/resources/scenarios/FL01.yaml DIR/in --shard 1/2 --out DIR/in/mine.yaml
            mine.yaml    | suite DIR/in --out DIR/soft
            mine.yaml    | suite DIR/soft --out DIR/in/mine.yaml
            mine.yaml    | suite DIR/in --out DIR/hard
            mine.yaml    | suite DIR/in --out DIR/absent/../linked/mine.yaml
            reduced.yaml | replay DIR/in/reduced.yaml --reduce --out DIR/in
            report.json  | replay DIR/in/report.json --out DIR/linked
            report.html  | replay DIR/soft --out DIR/in
            mine.yaml    | process-check --scenario DIR/in/mine.yaml --out DIR/soft
            mine.yaml    | n8n-check --executable DIR/n8n --work-dir DIR/work --scenario DIR/soft --out DIR/soft
            mine.json    | n8n-check --executable DIR/n8n --work-dir DIR/work --workflow DIR/soft --out DIR/soft
            """)
    void noCommandWritesOverAFileThatItReads(String name, String command) throws IOException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Path scenario = Files.copy(SCENARIOS.resolve("FL04.yaml"), in.resolve(name));
        Files.createSymbolicLink(folder.resolve("soft"), scenario);
        Files.createSymbolicLink(folder.resolve("linked"), in);
        Files.createLink(folder.resolve("hard"), scenario);

        Outcome outcome = aftermath(Stream.of(command.split(" "))
                .map(word -> word.replace("DIR", folder.toString()))
                .toArray());

        assertThat(scenario).hasSameBinaryContentAs(SCENARIOS.resolve("FL04.yaml"));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("which this command reads. Write to another place.");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void twoResultsDontShareAFile() {
        Outcome outcome = aftermath(
                "suite",
                SCENARIOS.resolve("FL01.yaml"),
                "--out",
                folder.resolve("a"),
                "--junit",
                folder.resolve("./a"));

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("DIR/./a would replace DIR/a, which this command writes too.");
    }

    @Test
    void withNoVariantTheCandidateRunsAlone() throws IOException {
        assertThat(aftermath("replay", "FL01", "--reduce", "--out", folder).out())
                .contains("Reduction: not_eligible. There is no unsafe variant");
        assertThat(json("report.json").get("runs").fieldNames()).toIterable().containsExactly("candidate");
    }

    @Test
    void aFailingCandidateExitsWithOneAndItsReason() throws IOException {
        Outcome outcome = aftermath("replay", lostReplyWith("occurrence: 1", "occurrence: 9"), "--out", folder);
        assertThat(outcome.exit()).isOne();
        assertThat(outcome.out()).containsSubsequence("candidate FAILED", "Fault lost-reply never struck");
    }

    @Test
    void aMissedTargetIsNamedByReplayAndFailsTheSuite() throws IOException {
        Path file = lostReplyWith("M02_fresh_key_on_retry", "M07_key_by_display_name");
        String miss =
                "M07_key_by_display_name missed its declared target duplicate_effect/CRM_CONTACT_IDENTITY/crm/lead-1/1: it shows no violation.";
        Outcome replay = aftermath("replay", file, "--out", folder);
        Outcome suite = aftermath("suite", file, "--junit", folder.resolve("junit.xml"));
        assertThat(List.of(replay.exit(), suite.exit())).containsExactly(0, 1);
        assertThat(List.of(replay.out(), suite.out(), Files.readString(folder.resolve("junit.xml"))))
                .allMatch(text -> text.contains(miss));
    }

    @Test
    void shardsCoverTheSuiteOnce() throws IOException {
        List<String> ids = new ArrayList<>();
        for (String shard : List.of("1/3", "2/3", "3/3")) {
            assertThat(aftermath("suite", "--repeat", "--shard", shard, "--out", folder.resolve("suite.json"))
                            .exit())
                    .isZero();
            for (JsonNode result : json("suite.json").get("cases")) {
                assertThat(result.get("deterministic").asBoolean()).isTrue();
                ids.add(result.get("id").asText());
            }
        }
        assertThat(ids).containsExactlyInAnyOrderElementsOf(Catalogue.ids());
    }

    @Test
    void validateGoesOnAfterABadFile() throws IOException {
        Outcome outcome = aftermath(
                "validate",
                lostReplyWith("M02_fresh", "M02_frsh"),
                folder.resolve("absent"),
                SCENARIOS.resolve("FL01.yaml"));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err())
                .containsPattern("DIR/edited.yaml:\\d+: There is no variant 'M02_frsh_key_on_retry'. Use one of \\[M01")
                .contains("DIR/absent");
        assertThat(outcome.out()).contains("1 valid, 2 invalid");
    }

    @Test
    void listNamesEveryBundledScenario() {
        assertThat(aftermath("list").out().lines().map(line -> line.split(" ")[0]))
                .containsExactlyElementsOf(Catalogue.ids());
    }

    @Test
    void aScenariosTextCannotDriveTheTerminal() throws IOException {
        Path file = lostReplyWith("The CRM saves the contact, and its reply is lost", "\"a\\e[2Jb\\nPASSED\"");
        assertThat(aftermath("suite", file).out()).startsWith("PASS FL04: a [2Jb PASSED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            replay FL99                   | 'FL99' is neither a file nor a bundled scenario. Those are FL01, FL02
            replay absent.yaml            | absent.yaml
            replay FL04 --variant M99     | There is no variant 'M99'. Use one of [M01_no_idempotency,
            replay FL04 --out pom.xml     | pom.xml
            replay                        | Missing required parameter: 'ID
            suit                          | Did you mean: aftermath suite
            suite --shard 0/2             | '0/2' is no shard. Write I/N with I from 1 to N, as in 2/4.
            suite --shard 3/2             | '3/2' is no shard.
            suite --shard 900/900         | Shard 900/900 has no scenario.
            process-check --scenario FL01 | FL01 has no crash fault and no restart_worker token
            """)
    void badInputExitsWithTwoAndNoStackTrace(String arguments, String message) {
        Outcome outcome = aftermath((Object[]) arguments.split(" "));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
    }
}
