package dev.aftermath.leads.harness.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that a command uses. It names those that it reads, and then those that it writes, before it does any work.
 * A null stands for an option that wasn't given.
 */
final class FileAccess {

    private final List<Path> inputs = new ArrayList<>();
    private final List<Path> outputs = new ArrayList<>();

    FileAccess reads(@Nullable Path file) {
        if (file != null) {
            inputs.add(file);
        }
        return this;
    }

    /** Refuses a file that the command reads or writes already, under whatever name. */
    FileAccess writes(@Nullable Path file) {
        if (file != null) {
            refuse(file, inputs, "reads");
            refuse(file, outputs, "writes too");
            outputs.add(file);
        }
        return this;
    }

    /** Deletes what an earlier run has left, unless this one reads it. */
    void deleteStale(Path file) {
        try {
            Path stale = destination(file);
            if (Files.isRegularFile(stale) && inputs.stream().noneMatch(input -> replaces(stale, input))) {
                Files.delete(stale);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Can't delete " + file + ", which an earlier run left (" + e + "). Write to another place.", e);
        }
    }

    private static void refuse(Path output, List<Path> used, String use) {
        for (Path other : used) {
            if (replaces(output, other)) {
                throw new BadInput("Writing " + output + " would replace " + other + ", which this command " + use
                        + ". Write to another place.");
            }
        }
    }

    private static boolean replaces(Path output, Path other) {
        try {
            Path target = destination(output);
            if (!Files.exists(target)) {
                return target.equals(destination(other));
            }
            // A terminal or a pipe loses nothing.
            return Files.isRegularFile(target) && Files.exists(other) && Files.isSameFile(target, other);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Can't tell where " + output + " leads (" + e + "). Write to another place.", e);
        }
    }

    /** Where a path leads once its missing folders are made. Until then, {@code new/../file} leads nowhere. */
    private static Path destination(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        if (parent == null || Files.exists(absolute)) {
            return Files.isDirectory(absolute) ? absolute.toRealPath() : absolute;
        }
        Path next = destination(parent).resolve(absolute.getFileName()).normalize();
        return Files.isDirectory(next) ? next.toRealPath() : next;
    }
}
