package dev.aftermath.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportFilesTest {

    record Note(String firstLine) {}

    @TempDir
    Path folder;

    @Test
    void anEntryOfAListTakesOneLine(@TempDir Path out) throws IOException {
        Path file = out.resolve("lines.json");
        ReportFiles.writeJson(file, Map.of("timeline", List.of(Map.of("tags", List.of(1, 2)), Map.of("seq", 2))));
        assertThat(Files.readString(file)).isEqualTo("""
                {
                  "timeline": [
                    {"tags": [1,2]},
                    {"seq": 2}
                  ]
                }""");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = folder.resolve("report.json");
        AtomicFile.write(file, "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left");
                }))
                .hasMessage("Can't write " + file
                        + " (java.io.IOException: No space left). Choose a place where a file can be written.");
        assertThat(file).hasContent("old");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }

    @Test
    void writesThroughALinkAndRefusesAFolder() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "old");
        AtomicFile.write(Files.createSymbolicLink(folder.resolve("link"), real), "new");
        assertThat(real).hasContent("new");
        assertThatThrownBy(() -> AtomicFile.write(folder, "text")).hasMessageStartingWith("Can't write " + folder);
    }

    @Test
    void textCannotEndTheElementThatHoldsIt() throws IOException {
        String text = "\\</script><!-- {{script}} {{report}} é";
        String page = Files.readString(ReportFiles.write(folder.resolve("new"), new Note(text)));
        Matcher embedded =
                Pattern.compile("(?s)<script id=\"report\"[^>]*>(.*?)<").matcher(page);
        assertThat(embedded.find()).isTrue();
        assertThat(new ObjectMapper()
                        .readTree(embedded.group(1))
                        .get("first_line")
                        .asText())
                .isEqualTo(text);
    }

    @Test
    void junitXmlIsWellFormedWhateverTheText() throws Exception {
        Path file = folder.resolve("junit.xml");
        JUnitXml.write(
                file,
                "suite",
                List.of(
                        new JUnitXml.Case("fine", Duration.ofMillis(1500), List.of()),
                        new JUnitXml.Case(
                                "<a & \"b\">", Duration.ofMillis(5), List.of("bell \u0007 ]]> 😀", "half \ud800"))));
        Element suite = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement();
        assertThat(Stream.of("tests", "failures", "time").map(suite::getAttribute))
                .containsExactly("2", "1", "1.505");
        Element failed = (Element) suite.getElementsByTagName("failure").item(0).getParentNode();
        assertThat(failed.getAttribute("name")).isEqualTo("<a & \"b\">");
        assertThat(failed.getTextContent()).isEqualTo("bell � ]]> 😀\nhalf �");
    }
}
