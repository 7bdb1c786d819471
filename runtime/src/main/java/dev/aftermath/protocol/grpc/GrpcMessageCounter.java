package dev.aftermath.protocol.grpc;

import dev.aftermath.wire.MessageCounter;
import java.nio.ByteBuffer;

/** Counts length-prefixed messages. The prefix is a byte that tells of compression, and four of length. */
final class GrpcMessageCounter implements MessageCounter {

    private final ByteBuffer prefix = ByteBuffer.allocate(1 + Integer.BYTES);
    private long read;

    @Override
    public boolean readMessage(ByteBuffer content) {
        while (prefix.hasRemaining()) {
            if (!content.hasRemaining()) {
                return false;
            }
            prefix.put(content.get());
        }
        long length = Integer.toUnsignedLong(prefix.getInt(1));
        int skipped = (int) Math.min(length - read, content.remaining());
        content.position(content.position() + skipped);
        read += skipped;
        if (read < length) {
            return false;
        }
        prefix.clear();
        read = 0;
        return true;
    }
}
