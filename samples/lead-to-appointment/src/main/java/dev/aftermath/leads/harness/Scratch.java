package dev.aftermath.leads.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** A temporary folder for a worker's store. */
public record Scratch(Path folder) {

    public static final String STORE_URL = "quarkus.datasource.jdbc.url";

    public static Scratch create() {
        try {
            return new Scratch(Files.createTempDirectory("aftermath-"));
        } catch (IOException failure) {
            throw new UncheckedIOException("Can't create a temporary folder: " + failure.getMessage(), failure);
        }
    }

    public String storeUrl() {
        return "jdbc:sqlite:" + folder.resolve("worker.db");
    }

    /** Deletes what it can: this runs as the process ends, when nobody is left to tell. */
    public void delete() {
        delete(folder.toFile());
    }

    private static void delete(File file) {
        for (File inside : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
            delete(inside);
        }
        file.delete();
    }
}
