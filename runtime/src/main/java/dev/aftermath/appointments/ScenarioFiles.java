package dev.aftermath.appointments;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

@SuppressWarnings("DoNotCallSuggester")
final class ScenarioFiles {
    static Scenario load(Path file) {
        throw new UnsupportedOperationException("The reader lands next.");
    }

    static Scenario read(InputStream in, String name) {
        throw new UnsupportedOperationException("The reader lands next.");
    }

    static List<Path> under(Path file) {
        throw new UnsupportedOperationException("The reader lands next.");
    }
}
