package dev.aftermath.appointments;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.aftermath.appointments.format.FormatException;
import dev.aftermath.appointments.format.Json;
import dev.aftermath.appointments.format.YamlDocument;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds scenario files and reads their bytes. */
final class ScenarioFiles {
    private static final int MAX_BYTES = 16 << 20;
    private static final Pattern YAML = Pattern.compile("(?i).*\\.ya?ml");
    private static final Pattern JSON = Pattern.compile("(?i).*\\.json");

    private ScenarioFiles() {}

    static Scenario load(Path file) {
        if (Files.isDirectory(file)) {
            throw new InvalidScenario(file.toString(), 0, "This is a folder. Name one scenario file in it.");
        }
        try {
            return read(Files.newInputStream(file), file.toString());
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    static Scenario read(InputStream in, String name) {
        try (in) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new InvalidScenario(
                        name, 0, "The file is larger than the limit of 16 MiB. Split it into several scenarios.");
            }
            return ScenarioReader.read(YamlDocument.parse(bytes, name), name);
        } catch (FormatException e) {
            throw new InvalidScenario(name, e.line(), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    static List<Path> under(Path root) {
        if (Files.isRegularFile(root)) {
            return List.of(root);
        }
        List<Path> found = new ArrayList<>();
        try (Stream<Path> walk = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : walk.filter(Files::isRegularFile).sorted().toList()) {
                if (!hidden(root.relativize(file)) && isScenario(file)) {
                    found.add(file);
                }
            }
        } catch (IOException e) {
            throw unreadable(root.toString(), e);
        } catch (UncheckedIOException e) {
            throw unreadable(root.toString(), requireNonNull(e.getCause()));
        }
        if (found.isEmpty()) {
            throw new InvalidScenario(
                    root.toString(),
                    0,
                    "This folder holds no scenario. Add .yaml, .yml or .json files, or name another folder.");
        }
        return found;
    }

    private static boolean hidden(Path relative) {
        return IntStream.range(0, relative.getNameCount())
                .anyMatch(i -> relative.getName(i).toString().startsWith("."));
    }

    /** Schemas and reports are JSON too, so such a file counts only where it has a scenario's own keys. */
    private static boolean isScenario(Path file) throws IOException {
        String name = String.valueOf(file.getFileName());
        if (!JSON.matcher(name).matches()) {
            return YAML.matcher(name).matches();
        }
        try (JsonParser json = Json.MAPPER.createParser(file.toFile())) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                if (Set.of("horizon", "facts", "schedule").contains(json.currentName())) {
                    return true;
                }
                json.nextToken();
                json.skipChildren();
            }
            return false;
        } catch (JsonProcessingException broken) {
            // Loading it names the mistake, where leaving it out would hide a scenario.
            return true;
        }
    }

    private static InvalidScenario unreadable(String name, IOException cause) {
        return new InvalidScenario(
                name,
                0,
                cause instanceof NoSuchFileException
                        ? "There is no such file or folder. Check the path."
                        : "It can't be read ("
                                + (cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage())
                                + "). Check the path and its permissions.");
    }
}
