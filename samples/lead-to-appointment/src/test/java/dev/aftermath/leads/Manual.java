package dev.aftermath.leads;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands that the README and the manual show. {@code ManualTest} fails on one that no test asks for here. */
final class Manual {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern WORD = Pattern.compile("'[^']*'|\\S+");

    private Manual() {}

    /** The arguments of each command that starts with these words, in the order of its page. The program is left out. */
    static List<List<String>> commands(String start) throws IOException {
        List<List<String>> commands = new ArrayList<>();
        for (Path page : pages()) {
            SHELL_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .flatMap(block -> block.group(1).replace("\\\n", " ").lines())
                    .map(line -> line.replaceFirst("\\s#.*", "").strip())
                    .filter(command -> command.startsWith(start + " "))
                    .forEach(command -> commands.add(argumentsOf(command)));
        }
        assertThat(commands)
                .as("the manual's commands that start with %s", start)
                .isNotEmpty();
        return commands.stream().distinct().toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("../../docs"))) {
            return Stream.concat(Stream.of(Path.of("../../README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static List<String> argumentsOf(String command) {
        return WORD.matcher(command)
                .results()
                .skip(1)
                .map(word -> word.group().replace("'", ""))
                .toList();
    }
}
