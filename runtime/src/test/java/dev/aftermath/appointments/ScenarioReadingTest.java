package dev.aftermath.appointments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.appointments.format.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioReadingTest {
    private static final String CLEAN = """
            schema_version: 1
            id: T
            title: Zoë books
            horizon: 10
            facts:
              E1: {lead_id: zoë@example.test, version: 1, slot: '2031-02-03', display_name: 'No'}
              E2: {lead_id: zoë@example.test, version: 2, slot: '10:30', display_name: 'No'}
            schedule:
            - {token_id: S1, action: deliver, at: 0, event: E1, delivery_id: '007', pinned: true}
            - {token_id: S2, action: wake, after: {point: rate_limited, service: crm, lead_id: L1, version: 1}}
            faults:
            - {id: F1, service: crm, lead_id: L1, version: 1, occurrence: all, mode: rate_limit_before_commit, through: 4}
            expected:
              services: {crm: [{lead_id: L1, operator_tags: ['1.10']}]}
              claims: [{lead_id: L1, state: pending, remaining: [calendar]}]
            mutations:
            - {variant: V, target: {class: missing_effect, rule: DURABLE_WORK_STATE, service: worker, lead_id: L1, version: 1}}
            reduction: {required_fault_ids: [F1], pinned_facts: [E1]}
            """;

    private static Scenario parse(String text) {
        return Scenario.parse(text, "t.yaml");
    }

    private static void assertClean(Scenario scenario) {
        assertThat(scenario).usingRecursiveComparison().ignoringFields("origin").isEqualTo(parse(CLEAN));
        assertThat(Json.sha256(scenario)).isEqualTo(Json.sha256(parse(CLEAN)));
    }

    static Stream<String> asPeopleSaveIt() throws JsonProcessingException {
        String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(parse(CLEAN));
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                "\uFEFF" + CLEAN,
                "---\n" + CLEAN.replace("\n", " # note\n"),
                CLEAN.replace("'", ""),
                CLEAN.replaceAll(": (\\d+)", ": \"$1\""),
                CLEAN.replace("horizon: 10", "horizon: 010"),
                CLEAN.replace("true", "Yes"),
                CLEAN + "initial:\n",
                CLEAN + "initial: {crm: []}",
                CLEAN.replace("title: ", "title: >\n  "),
                CLEAN.replaceAll("(  E1: .*\n)(  E2: .*\n)", "$2$1"),
                CLEAN.replace("E1: {", "E1: &first {")
                        .replaceAll("E2: \\{.*}", "E2: {<<: *first, version: 2, slot: 10:30}"),
                json,
                json.replace("  ", "\t").replace("ë", "\\u00eb"),
                json.replaceAll("\\n *", ""),
                parse(CLEAN).toYaml());
    }

    @ParameterizedTest
    @MethodSource
    void asPeopleSaveIt(String text) {
        assertClean(parse(text));
    }

    @Test
    void textIsUnicodeOrRefused() {
        assertClean(Scenario.read(new ByteArrayInputStream(CLEAN.getBytes(UTF_16)), "t"));
        assertThatThrownBy(() -> Scenario.read(new ByteArrayInputStream(CLEAN.getBytes(ISO_8859_1)), "t"))
                .hasMessage("t: It isn't UTF-8 text. Save it as UTF-8.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "~", "<<", "a: b # c", " padded ", "0x1F", "😀", "a\u2028b", "\"'", "\uFEFF"})
    void anyNameSurvivesBeingWritten(String name) {
        Scenario clean = parse(CLEAN);
        ObjectNode json = new ObjectMapper().valueToTree(clean);
        json.withObject("/facts/E1").put("display_name", "?");
        Scenario named = parse(json.toString()
                .replace("?", name.chars().mapToObj("\\u%04x"::formatted).collect(joining())));
        assertThat(parse(named.toYaml()).facts().get("E1").displayName()).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            faults:            | fault:               | 11: Unknown key 'fault' in the scenario. Did you mean 'faults'?
            faults:            | faluts:              | 11: Unknown key 'faluts' in the scenario. Did you mean 'faults'?
            through: 4         | until: 4             | 12: Unknown key 'until' in an entry of 'faults'. Use one of id, service, operation, lead_id, version, occurrence, mode, retry_after, through.
            horizon: 10        | id: U                | 4: The key 'id' is repeated; it is on line 2 too. Keep one of them.
            horizon: 10        | seed: 1              | 1: The key 'horizon' is missing from the scenario. Add it.
            horizon: 10        | horizon:             | 4: The key 'horizon' has no value. Give it one.
            horizon: 10        | horizon: 1000001     | 4: Found '1000001' for 'horizon'. Write a whole number from 0 to 1000000.
            horizon: 10        | horizon: 1.5         | 4: Found '1.5' for 'horizon'. Write a whole number from 0 to 1000000.
            horizon: 10        | horizon: 1.000       | 4: Found '1.000' for 'horizon'. Write a whole number from 0 to 1000000.
            schema_version: 1  | schema_version: 2    | 1: Found '2' for 'schema_version'. Write 1, the only format that this version reads.
            at: 0              | at: 11               | 9: Token 'S1' is at tick 11, past the horizon of 10. Move it, or raise the horizon.
            at: 0,             | ``                   | 9: Token 'S1' needs either 'at' (a tick) or 'after' (a barrier). Give it exactly one of them.
            event: E1          | event: e1            | 9: There is no fact 'e1'. Did you mean 'E1'?
            '007'              | "a\\tb"              | 9: Found 'a?b' for 'delivery_id'. Write one line of 1 to 1,000 printable characters.
            S2                 | S1                   | 10: The id 'S1' is taken on line 9. Choose another.
            action: wake       | action: sleep        | 10: Found 'sleep' for 'action'. Write one of deliver, manual_status, restart_worker, wake.
            action: wake       | action: wake, event: E1 | 10: The action wake takes no 'event'. Remove it.
            action: deliver    | action: manual_status | 9: Token 'S1' sets a status from the request 'E1'. Name a fact with 'type: operator', or use 'action: deliver'.
            through: 4         | operation: ensure_booking | 12: Found 'ensure_booking' for 'operation'. Write ensure_contact, which is what the writes of crm are called.
            version: 2         | version: 1           | 7: Fact 'E2' differs from fact 'E1', which has the same lead and version. Make them agree, or raise one's version.
            version: 2         | version: 2, status: closed | 7: Fact 'E2' is a request with the status closed, but only an operator sets a status. Write 'status: open', or 'type: operator'.
            version: 2         | version: 2, type: operator | 7: Fact 'E2' is an operator's, and an operator sets priority or closed. Write one of those as its status.
            pinned: true       | pinned: false        | 18: The pinned fact 'E1' has no pinned token. Add 'pinned: true' to a token that delivers it.
            missing_effect     | false_success        | 17: Found 'false_success' for 'class'. Write missing_effect, the class of DURABLE_WORK_STATE.
            Zoë books          | Zoë: books           | 3: This isn't valid YAML: mapping values are not allowed here. Keep one scenario in a file, use plain spaces (no tabs or no-break spaces), start comments with #, and quote text that holds ': ' or starts with a symbol.
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> parse(CLEAN.replace(right, wrong)))
                .isInstanceOf(InvalidScenario.class)
                .hasMessage("t.yaml:" + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t.json   | {"id": "T" "title": "x"}            | 1: This isn't valid JSON: expected ',' or '}', but got <scalar>. Look for a comment, or a comma, quote or bracket that is missing or left over, from line 1 on.
            scenario | {"id": [}                           | 1: This isn't valid JSON: expected the node content, but found '}'. Look for a comment, or a comma, quote or bracket that is missing or left over, from line 1 on.
            t.JSON   | ``                                  | 1: The file is empty. A scenario starts with '{"schema_version": 1,'.
            t.json   | []                                  | 1: Found a list for the scenario. Write an object, such as {"key": "value"}.
            t.json   | {"schema_version": 1, "initial": {"crm": {}}} | 1: Found an object for 'crm'. Write a list, such as ["a", "b"].
            t.json   | {"id": *a}                          | 1: This isn't valid JSON: found undefined alias a. Look for a comment, or a comma, quote or bracket that is missing or left over, from line 1 on.
            """)
    void aMistakeInJsonIsToldInJsonsWords(String name, String text, String message) {
        assertThatThrownBy(() -> Scenario.parse(text, name)).hasMessage(name + ":" + message);
    }

    @Test
    void aFileHoldsOneScenario() {
        assertThatThrownBy(() -> parse(CLEAN + "---\n" + CLEAN))
                .hasMessageStartingWith("t.yaml:19: This isn't valid YAML: ")
                .hasMessageContaining("another document");
    }

    @Test
    void aClosedLeadIsNotReopened() {
        assertThatThrownBy(() -> parse(CLEAN.replace("E1: {", "E1: {type: operator, status: closed, ")
                        .replace("E2: {", "E2: {type: operator, status: priority, ")))
                .hasMessage(
                        "t.yaml:7: Fact 'E2' reopens the closed lead zoë@example.test, and a closed lead stays closed. Remove the fact, or give it another lead.");
    }

    @Test
    void inputPastALimitIsRefused() {
        String bomb = "a0: &a0 [x]\n"
                + IntStream.range(1, 12)
                        .mapToObj(i -> "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n")
                        .collect(joining());
        Map.of(
                        bomb,
                        "With its aliases expanded",
                        "a: &a [*a]",
                        "more than 24 levels",
                        "[".repeat(100_000),
                        "more than 24 levels",
                        "#\n".repeat(9 << 20),
                        "limit of 16 MiB",
                        "#".repeat(1 << 20),
                        "limit of 100,000 characters",
                        "a: b\n".repeat(100_001),
                        "a mapping of more than 100,000 entries",
                        IntStream.range(0, 50_001)
                                .mapToObj(i -> "- &a" + i + " [&b" + i + " x]\n")
                                .collect(joining()),
                        "more than 100,000 anchors",
                        "",
                        "The file is empty",
                        "a: \0",
                        "control character U+0000",
                        CLEAN.replace("schedule:\n", "schedule:\n" + "- {}\n".repeat(9999)),
                        "There are 10,001 entries in 'schedule', and the limit is 10,000")
                .forEach((text, cause) -> assertThatThrownBy(() -> parse(text))
                        .isInstanceOf(InvalidScenario.class)
                        .hasMessageContaining(cause));
    }

    @Test
    void aFolderGivesItsScenariosAndNothingElse(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> Scenario.files(folder)).hasMessageContaining("This folder holds no scenario");
        Files.createDirectory(folder.resolve("more"));
        for (Map.Entry<String, String> file : Map.of(
                        "b.YML",
                        "",
                        "more/a.json",
                        "{\"id\": 1, \"facts\": {}}",
                        "broken.json",
                        "{\"id",
                        "report.json",
                        "{\"scenario\": {\"facts\": {}}}",
                        "._b.yaml",
                        "",
                        "notes.md",
                        "")
                .entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        assertThat(Scenario.files(folder))
                .containsExactly(folder.resolve("b.YML"), folder.resolve("broken.json"), folder.resolve("more/a.json"));
        assertThatThrownBy(() -> Scenario.load(folder.resolve("x.yaml")))
                .hasMessageEndingWith("x.yaml: There is no such file or folder. Check the path.");
    }

    @Test
    void anEmojiMayFallAnywhereInTheFile() {
        for (String shift : List.of("", " ")) {
            assertClean(parse("#" + shift + "😀".repeat(2000) + "\n" + CLEAN));
        }
    }

    @Test
    void damagedTextIsReadOrRefusedButNeverCrashes() {
        Random random = new Random(1);
        List<String> pieces = List.of(
                "",
                "\n",
                ": ",
                "[",
                "{",
                "&a ",
                "*a",
                "<<: ",
                "!!int ",
                "? ",
                "\"\\UFFFFFFFF\"",
                "\"\\U00200000\"",
                "%",
                "|9\n",
                "~",
                "---\n",
                "!%zz ");
        for (int round = 0; round < 1500; round++) {
            int at = random.nextInt(CLEAN.length() - 5);
            String text = CLEAN.substring(0, at)
                    + pieces.get(random.nextInt(pieces.size()))
                    + CLEAN.substring(at + random.nextInt(5));
            assertThat(catchThrowable(() -> parse(text)))
                    .as(text)
                    .satisfiesAnyOf(
                            none -> assertThat(none).isNull(),
                            refusal -> assertThat(refusal).isInstanceOf(InvalidScenario.class));
        }
    }

    @Test
    void itIsWrittenInTheOrderThatPeopleRead() {
        assertThat(parse(CLEAN).toYaml())
                .startsWith("schema_version: 1\nid: T\ntitle: Zoë books\n")
                .contains("- token_id: S1\n  action: deliver\n");
    }
}
