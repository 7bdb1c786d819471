package dev.aftermath.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** A client of the {@link Origin} on one blocking connection. It fails at any reply but a whole 200. */
final class Caller implements AutoCloseable {
    private static final int HEAD_END = ('\r' << 24) | ('\n' << 16) | ('\r' << 8) | '\n';
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(1 << 18));

    private final SocketChannel socket;
    private final int port;
    private long length;

    Caller(int port) {
        this.port = port;
        socket = io(() -> SocketChannel.open(new InetSocketAddress("127.0.0.1", port))
                .setOption(StandardSocketOptions.TCP_NODELAY, true));
    }

    Caller ask(long bytes) {
        length = bytes;
        String request = "GET /" + bytes + " HTTP/1.1\r\nHost: 127.0.0.1:" + port
                + "\r\nAccept: */*\r\nUser-Agent: benchmark\r\n\r\n";
        io(() -> socket.write(ByteBuffer.wrap(request.getBytes(ISO_8859_1))));
        return this;
    }

    void skipReply() {
        read(body -> {});
    }

    /** Reads the reply, runs {@code pace} after each read, and compares the body with the origin's. */
    void verifyReply(Runnable pace) {
        CRC32C checksum = new CRC32C();
        read(body -> {
            checksum.update(body);
            pace.run();
        });
        assertThat(checksum.getValue()).isEqualTo(Origin.checksumOf(length));
    }

    private void read(Consumer<ByteBuffer> body) {
        ByteBuffer buffer = receive();
        if (buffer.remaining() > 9 && buffer.get(9) != '2') {
            throw new AssertionError(ISO_8859_1.decode(buffer).toString());
        }
        for (int last = 0; last != HEAD_END; ) {
            last = (last << 8) | (buffer.hasRemaining() ? buffer : receive()).get();
        }
        long left = length - buffer.remaining();
        body.accept(buffer);
        while (left > 0) {
            left -= receive().remaining();
            body.accept(buffer);
        }
        if (left < 0) {
            throw new AssertionError("The reply is " + -left + " bytes too long.");
        }
    }

    /** Waits for the next bytes. */
    ByteBuffer receive() {
        ByteBuffer buffer = BUFFER.get().clear();
        if (io(() -> socket.read(buffer)) < 0) {
            throw new AssertionError("The connection closed before the reply ended.");
        }
        return buffer.flip();
    }

    @Override
    public void close() {
        io(() -> {
            socket.close();
            return socket;
        });
    }

    private interface Io<T> {
        T run() throws IOException;
    }

    private static <T> T io(Io<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
