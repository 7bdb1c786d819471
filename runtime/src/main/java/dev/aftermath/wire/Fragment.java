package dev.aftermath.wire;

import dev.aftermath.history.CallRecord;
import io.netty.buffer.ByteBuf;
import io.netty.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a request or a reply. Whoever is given one must pass it on or release it.
 *
 * @param message the bytes as they go on the wire, or a frame that can't be split
 * @param payload how many bytes at the end of the message are the body's own, as opposed to framing
 * @param head the reply's status and headers, on the fragment that completes them
 * @param last whether it ends its request or reply
 */
public record Fragment(Object message, Part part, int payload, CallRecord.@Nullable ReplyHead head, boolean last) {

    public enum Part {
        /** Comes before the reply proper and is no part of it, as {@code 100 Continue} does. */
        INTERIM,
        HEAD,
        BODY,
        /** Body bytes that complete a chunk. */
        CHUNK_END
    }

    /** Bytes whose meaning is unknown, and that the history therefore doesn't keep. */
    public static Fragment opaque(Object message) {
        return new Fragment(message, Part.BODY, 0, null, false);
    }

    public int size() {
        return message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;
    }

    /** A view of the payload. */
    ByteBuffer content() {
        return message instanceof ByteBuf bytes
                ? bytes.nioBuffer(bytes.writerIndex() - payload, payload)
                : ByteBuffer.allocate(0);
    }

    /** Cuts off and returns the first {@code length} bytes. This fragment keeps the rest. */
    Fragment take(int length) {
        return opaque(((ByteBuf) message).readRetainedSlice(length));
    }

    /** Its first {@code length} bytes, which take its place. Only payload may be dropped. */
    Fragment truncate(int length) {
        int dropped = size() - length;
        return dropped == 0
                ? this
                : new Fragment(
                        ((ByteBuf) message).slice(((ByteBuf) message).readerIndex(), length),
                        part,
                        payload - dropped,
                        head,
                        false);
    }

    public Fragment with(Object other) {
        return new Fragment(other, part, payload, head, last);
    }

    public void release() {
        ReferenceCountUtil.release(message);
    }
}
