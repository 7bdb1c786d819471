package dev.aftermath.installation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual, as a source of code. */
record Page(String markdown) {
    static Page read(Path file) throws IOException {
        return new Page(Files.readString(file));
    }

    List<String> blocks(String language) {
        return Pattern.compile("^```" + language + "\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(markdown)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The blocks that belong in a test class, unchanged. */
    String testMembers() {
        String members = blocks("java").stream()
                .filter(block -> block.contains("@Test") || block.contains("@Inject"))
                .collect(joining("\n"));
        assertThat(members).contains("@Test");
        return members;
    }
}
