package dev.aftermath;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual to the code that is tested, and to itself. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Path DOCS = ROOT.resolve("docs");
    private static final Path INSTALLATION =
            ROOT.resolve("integration-tests/installation/src/test/java/dev/aftermath/installation");

    /** The commands that no test runs. */
    private static final List<String> NOT_RUN = List.of(
            // They need n8n. N8nCheckTest runs the check under -Pn8n.
            "npm install --global n8n@2.41.1",
            "./aftermath n8n-check --work-dir /tmp/n8n-check --out reports/n8n.json",
            // They take many minutes, and need a quiet machine.
            "PATH=\"$(.ci/install-servers):$PATH\" mvn verify -T1 -Dquick -Pbenchmarks -Dwarm-up=7",
            "mvn verify -T1 -Dquick -Pbenchmarks -Dtest=SoakBenchmark");

    @Test
    void eachJavaBlockIsRunByTheInstallationTestOrQuotesCodeThatTestsRun() throws IOException {
        String tested = testedCode("java");
        List<Path> installed = matches(INSTALLATION.resolve("InstallationTest.java"), "withPage\\(\"(.*?)\"").stream()
                .map(ROOT::resolve)
                .toList();
        List<String> notRun = new ArrayList<>();
        for (Path page : pages()) {
            for (String block : blocks(page, "java")) {
                boolean isInstalled =
                        installed.contains(page) && (block.contains("@Test") || block.contains("@Inject"));
                if (!isInstalled && !tested.contains(withoutLayout(block))) {
                    notRun.add(page + ":\n" + block);
                }
            }
        }

        assertThat(blocks(DOCS.resolve("how-to/race.md"), "java")).isNotEmpty();
        assertThat(notRun).as("Java blocks that are in no sample and no test").isEmpty();
    }

    @Test
    void thePropertiesOfTheTutorialAndTheHowTosAreThoseOfASampleOrATest() throws IOException {
        String tested = testedCode("java|properties");

        for (Path page : filesIn(DOCS, ".*/(double-charge|how-to/.*)\\.md")) {
            assertThat(blocks(page, "properties"))
                    .as("%s", page)
                    .allMatch(block -> tested.contains(withoutLayout(block)), "is in a sample or a test");
        }
    }

    @Test
    void eachCommandIsRunByATestOrByCiOrIsAListedException() throws IOException {
        List<String> startsThatTestsRun =
                new ArrayList<>(matches(INSTALLATION.resolve("ManualCommandsTest.java"), "command\\(\"(.*?)\""));
        for (Path test : filesIn(ROOT.resolve("samples"), ".*(Test|IT)\\.java")) {
            startsThatTestsRun.addAll(matches(test, "Manual\\.commands\\(\\s*\"(.*?)\""));
        }
        List<String> goalsThatCiRuns = matches(ROOT.resolve(".ci/run"), "(?m)^mvn .* (verify) ");
        List<String> notRun = new ArrayList<>();
        for (Path page : pages()) {
            notRun.addAll(commandsIn(page));
        }
        notRun.removeIf(command -> startsThatTestsRun.stream().anyMatch(start -> command.startsWith(start + " ")));
        notRun.removeIf(command -> goalsThatCiRuns.stream().anyMatch(goal -> command.equals("mvn " + goal)));

        assertThat(notRun).as("commands that nothing runs").hasSameElementsAs(NOT_RUN);
    }

    @Test
    void eachTestThatACommandNamesIsInTheModuleThatItNames() throws IOException {
        List<String> commands = new ArrayList<>();
        for (Path page : pages()) {
            commands.addAll(commandsIn(page));
        }
        for (String command : commands) {
            Path module = matches(command, "-pl (\\S+)").stream()
                    .map(ROOT::resolve)
                    .findFirst()
                    .orElse(ROOT);
            assertThat(module.resolve("pom.xml")).as(command).exists();
            for (String test : matches(command, "-Dtest='?(\\w+)")) {
                List<Path> files = filesIn(module, ".*/" + test + "\\.java");
                assertThat(files).as(command).hasSize(1);
                for (String method : matches(command, "#(\\w+)")) {
                    assertThat(files.get(0)).content().as(command).contains("void " + method);
                }
            }
        }
    }

    /** Code under another label, such as {@code bash}, or under none, would escape the checks above. */
    @Test
    void eachBlockNamesAKnownLanguage() throws IOException {
        for (Path page : pages()) {
            assertThat(matches(page, "(?s)```(\\S*)\n.*?```"))
                    .as("%s", page)
                    .isSubsetOf("java", "sh", "properties", "xml", "json", "yaml", "text");
        }
    }

    @Test
    void eachLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = pages();
        pages.addAll(filesIn(ROOT.resolve("samples"), ".*/README\\.md"));
        pages.add(ROOT.resolve("CHANGELOG.md"));
        for (Path page : pages) {
            for (String link : matches(page, "]\\((?!https?:)([^)\\s]+)\\)")) {
                String[] parts = link.split("#");
                Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertThat(file).as("%s in %s", link, page).exists();
                if (parts.length > 1) {
                    assertThat(anchorsIn(file)).as("%s in %s", link, page).contains(parts[1]);
                }
            }
        }
    }

    private static List<Path> pages() throws IOException {
        List<Path> pages = filesIn(DOCS, ".*\\.md");
        pages.add(ROOT.resolve("README.md"));
        return pages;
    }

    /** The samples and the test applications, without the benchmarks, which CI doesn't run. */
    private static String testedCode(String extensions) throws IOException {
        StringBuilder tested = new StringBuilder();
        for (String folder : List.of("samples", "integration-tests")) {
            for (Path file : filesIn(ROOT.resolve(folder), "(?!.*[Bb]enchmark).*\\.(" + extensions + ")")) {
                tested.append(withoutLayout(Files.readString(file)));
            }
        }
        return tested.toString();
    }

    /** Each command on one line, with single spaces and no comment. */
    private static List<String> commandsIn(Path page) throws IOException {
        return blocks(page, "sh").stream()
                .flatMap(block -> block.replace("\\\n", " ").lines())
                .map(line ->
                        line.replaceFirst("\\s#.*", "").replaceAll("\\s+", " ").strip())
                .filter(command -> !command.isEmpty())
                .toList();
    }

    private static List<String> blocks(Path page, String language) throws IOException {
        return matches(page, "(?s)```" + language + "\n(.*?)```");
    }

    private static List<String> anchorsIn(Path page) throws IOException {
        return matches(page, "(?m)^#+ (.*)").stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** Other modules may be building meanwhile, so it enters no {@code target} folder. */
    private static List<Path> filesIn(Path folder, String pattern) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                if (file.toString().matches(pattern)) {
                    found.add(file);
                } else if (Files.isDirectory(file) && !file.endsWith("target")) {
                    found.addAll(filesIn(file, pattern));
                }
            }
        }
        return found;
    }

    private static List<String> matches(Path page, String pattern) throws IOException {
        return matches(Files.readString(page), pattern);
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String withoutLayout(String code) {
        return code.replaceAll("\\s", "");
    }
}
