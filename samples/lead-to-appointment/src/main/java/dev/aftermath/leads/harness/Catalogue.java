package dev.aftermath.leads.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The bundled scenarios. */
public final class Catalogue {

    private Catalogue() {}

    public static List<String> ids() {
        try (InputStream index = open("index.txt")) {
            return new String(index.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public static Scenario load(String id) {
        return Scenario.read(open(id + ".yaml"), id + ".yaml");
    }

    public static List<Scenario> all() {
        return ids().stream().map(Catalogue::load).toList();
    }

    private static InputStream open(String file) {
        return requireNonNull(Catalogue.class.getResourceAsStream("/scenarios/" + file), file);
    }
}
