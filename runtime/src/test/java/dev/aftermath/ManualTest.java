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

    @Test
    void theCodeOfTheTutorialAndTheHowTosIsCodeThatTestsRun() throws IOException {
        StringBuilder tested = new StringBuilder();
        for (String folder : List.of("samples", "integration-tests")) {
            for (Path file : filesIn(ROOT.resolve(folder), ".*\\.(java|properties)")) {
                tested.append(withoutLayout(Files.readString(file)));
            }
        }

        for (Path page : filesIn(DOCS, ".*/(double-charge|how-to/.*)\\.md")) {
            assertThat(matches(page, "(?s)```(?:java|properties)\n(.*?)```"))
                    .as("%s", page)
                    .allMatch(block -> tested.indexOf(withoutLayout(block)) >= 0, "is in a sample or a test");
        }
        assertThat(matches(DOCS.resolve("how-to/race.md"), "(```java)")).isNotEmpty();
    }

    @Test
    void eachLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(filesIn(DOCS, ".*\\.md"));
        pages.addAll(filesIn(ROOT.resolve("samples"), ".*/README\\.md"));
        pages.addAll(List.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")));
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
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String withoutLayout(String code) {
        return code.replaceAll("\\s", "");
    }
}
