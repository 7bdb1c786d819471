package dev.aftermath.it.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class DiskTest {
    @Inject
    Faults faults;

    @Inject
    Guarded guarded;

    @Test
    void everyWayToWriteFailsUntilTheFaultEnds(@TempDir Path root) throws Throwable {
        Path uploads = Files.createDirectory(root.resolve("uploads"));
        Path outside = Files.writeString(root.resolve("outside"), "text");
        Path file = Files.createDirectory(uploads.resolve("deep")).resolve("file");
        Path link = Files.createSymbolicLink(root.resolve("link"), uploads);
        try (FileOutputStream stream = new FileOutputStream(file.toFile());
                RandomAccessFile random = new RandomAccessFile(file.toFile(), "rw");
                FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
                FileChannel source = FileChannel.open(outside)) {
            List<ThrowingCallable> writes = List.of(
                    () -> stream.write(1),
                    () -> stream.write(new byte[8]),
                    () -> random.writeBytes("text"),
                    () -> channel.write(ByteBuffer.allocate(8), 0),
                    () -> channel.transferFrom(source, 0, 4),
                    () -> source.transferTo(0, 4, channel),
                    () -> Files.writeString(file, "text"),
                    () -> Files.writeString(link.resolve("linked"), "text"),
                    () -> Files.writeString(Path.of("").toAbsolutePath().relativize(file), "text"),
                    () -> Files.copy(outside, uploads.resolve("copy")),
                    () -> AsynchronousFileChannel.open(file, StandardOpenOption.WRITE)
                            .close());
            try (ActiveFault full = faults.directory(uploads).diskFull()) {
                assertThat(writes)
                        .allSatisfy(write -> assertThatThrownBy(write)
                                .isInstanceOf(IOException.class)
                                .hasMessageEndingWith("No space left on device"));
                assertThat(full.strikes()).isEqualTo(writes.size());
                assertThat(file).isEmptyFile();
            }
            for (ThrowingCallable write : writes) {
                write.call();
            }
        }
        assertThat(file).hasContent("text");
    }

    @Test
    void readsDeletesAndOtherDirectoriesAreSpared(@TempDir Path root, TestInfo test) throws IOException {
        Path uploads = Files.createDirectory(root.toRealPath().resolve("uploads"));
        Path file = Files.writeString(uploads.resolve("file"), "text");
        faults.directory(uploads).diskFull();

        assertThat(Files.copy(file, root.resolve("uploads-copy"))).hasContent("text");
        AsynchronousFileChannel.open(file, StandardOpenOption.READ).close();
        Files.writeString(root.resolve("uploads2"), "text");
        Files.delete(file);
        assertThat(guarded.endOf(test))
                .hasMessageStartingWith("The fault 'fills-disk' on directory:" + uploads
                        + " never struck: nothing was written there while it was full.");
    }

    @Test
    void oneOfTwoFullDirectoriesStaysFullWhenTheOtherEnds(@TempDir Path one, @TempDir Path other) {
        faults.directory(one).diskFull();
        try (ActiveFault full = faults.directory(other).diskFull()) {
            assertThatThrownBy(() -> Files.writeString(other.resolve("file"), "text"))
                    .hasMessage("No space left on device");
        }
        assertThatThrownBy(() -> Files.writeString(one.resolve("file"), "text")).hasMessage("No space left on device");
    }

    @Test
    void aFileIsRefused() {
        assertThatThrownBy(faults.directory(Path.of("pom.xml"))::diskFull)
                .hasMessage("pom.xml is not a directory on disk. Give the directory that the application writes to.");
    }
}
