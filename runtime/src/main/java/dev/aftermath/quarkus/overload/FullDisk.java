package dev.aftermath.quarkus.overload;

import dev.aftermath.fault.Action;
import dev.aftermath.probe.Hook;
import dev.aftermath.probe.Hook.Operand;
import dev.aftermath.probe.JdkHooks;
import dev.aftermath.probe.Probe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fails the JDK's writes below a directory, in the words of a full disk on Linux and macOS. */
final class FullDisk extends Overload {
    private static final String PREFIX = "directory:";
    private static final String NO_SPACE = "No space left on device";
    private static final String CHANNEL = "sun.nio.ch.FileChannelImpl";
    private static final Operand PATH = Operand.field("path", String.class);
    private static final List<Hook> HOOKS = List.of(
            new Hook(Probe.FILE_WRITE, "java.io.FileOutputStream", "write\\(.*", PATH),
            new Hook(Probe.FILE_WRITE, "java.io.RandomAccessFile", "write[A-Za-z]*\\(.*", PATH),
            new Hook(Probe.FILE_WRITE, CHANNEL, "(write|transferFrom)\\(.*", PATH),
            new Hook(Probe.FILE_WRITE, CHANNEL, "transferTo\\(.*", Operand.argument(2)),
            new Hook(
                    Probe.FILE_WRITE, "java.nio.file.Files", "copy\\((Ljava/nio/file/Path;){2}.*", Operand.argument(1)),
            // Such a channel doesn't keep its path, so it fails when it is opened.
            new Hook(
                    Probe.FILE_WRITE,
                    "java.nio.channels.AsynchronousFileChannel",
                    "open\\(Ljava/nio/file/Path;Ljava/util/Set;.*",
                    Operand.argument(0),
                    Operand.argument(1)));

    private final Path directory;

    FullDisk(Path directory) {
        super(
                Action.Overload.FILLS_DISK,
                PREFIX + real(directory),
                "nothing was written there while it was full. Check the directory. Writes by native code, such as SQLite's, by another process or through a memory mapping are out of its reach.");
        if (!isOnDisk(directory) || Files.isRegularFile(directory)) {
            throw new IllegalArgumentException(
                    directory + " is not a directory on disk. Give the directory that the application writes to.");
        }
        this.directory = real(directory);
    }

    @Override
    void begin(Runnable strike) {
        hold(new JdkHooks(HOOKS));
        listen(Probe.FILE_WRITE, (file, options) -> {
            if (file instanceof FileChannel channel) {
                // Only the channel knows its path, and it tells on any write.
                channel.write(ByteBuffer.allocate(0));
            } else if (file instanceof String name && covers(Path.of(name))) {
                strike.run();
                throw new IOException(NO_SPACE);
            } else if (file instanceof Path path && writes(options) && covers(path)) {
                strike.run();
                throw new FileSystemException(path.toString(), null, NO_SPACE);
            }
        });
    }

    private static boolean writes(@Nullable Object options) {
        return !(options instanceof Set<?> set) || set.contains(StandardOpenOption.WRITE);
    }

    private boolean covers(Path file) {
        return isOnDisk(file) && real(file).startsWith(directory);
    }

    private static boolean isOnDisk(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Follows links as far as the path exists. */
    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException missing) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : real(parent).resolve(absolute.getFileName()).normalize();
        }
    }
}
