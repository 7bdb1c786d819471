package dev.aftermath.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes a file so that a reader finds the old one or the new one, never a part. */
public final class AtomicFile {

    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    public static void write(Path file, String text) {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Creates the folders above it, and follows a link. A failure is an {@link UncheckedIOException} that names the file. */
    public static void write(Path file, Content content) {
        try {
            if (Files.isRegularFile(file)) {
                replace(file.toRealPath(), content);
            } else if (Files.exists(file)) {
                // A rename would put a plain file in the place of a device or a pipe.
                fill(file, StandardOpenOption.WRITE, content);
            } else {
                Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
                replace(file, content);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Can't write " + file + " (" + e + "). Choose a place where a file can be written.", e);
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        // Not Files.createTempFile, whose files only their owner can read.
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            fill(draft, StandardOpenOption.CREATE_NEW, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void fill(Path file, StandardOpenOption mode, Content content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, mode))) {
            content.writeTo(out);
        }
    }
}
