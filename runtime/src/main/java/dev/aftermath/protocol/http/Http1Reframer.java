package dev.aftermath.protocol.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.Reframer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/**
 * Keeps an HTTP/1 reply from promising bytes that may not come. A chunked body is cut into new chunks, each of which is
 * sent whole. Any other loses its {@code Content-Length}, and ends with the connection (RFC 9112, section 6.3).
 */
final class Http1Reframer implements Reframer {

    private static final Pattern PROMISES = Pattern.compile("(?dim)^(content-length|connection|keep-alive):.*\n");

    private final boolean chunked;
    private final BooleanSupplier inBody;
    // The upstream's framing since its last chunk. At the end, that is the empty chunk and the trailers.
    private final StringBuilder framing = new StringBuilder();

    /** {@code inBody} is false from the reply's last fragment on, or from where it is malformed. */
    Http1Reframer(boolean chunked, BooleanSupplier inBody) {
        this.chunked = chunked;
        this.inBody = inBody;
    }

    @Override
    public Fragment reframe(Fragment fragment) {
        ByteBuf bytes = (ByteBuf) fragment.message();
        if (fragment.part() == Fragment.Part.HEAD) {
            String head = PROMISES.matcher(take(bytes)).replaceAll("");
            return fragment.with(encode(head.stripTrailing() + "\r\nConnection: close\r\n\r\n"));
        }
        return chunked
                ? new Fragment(rechunk(fragment, bytes), Fragment.Part.BODY, 0, null, fragment.last())
                : fragment;
    }

    private ByteBuf rechunk(Fragment fragment, ByteBuf bytes) {
        int length = fragment.payload();
        if (length > 0) {
            framing.setLength(0);
            return Unpooled.wrappedBuffer(
                    encode(Integer.toHexString(length) + "\r\n"),
                    bytes.skipBytes(bytes.readableBytes() - length),
                    encode("\r\n"));
        }
        framing.append(take(bytes));
        if (fragment.part() == Fragment.Part.CHUNK_END) {
            framing.setLength(0);
        } else if (!inBody.getAsBoolean()) {
            ByteBuf rest = encode(framing);
            framing.setLength(0);
            return rest;
        }
        return Unpooled.EMPTY_BUFFER;
    }

    @Override
    public Fragment end() {
        return new Fragment(encode(chunked ? "0\r\n\r\n" : ""), Fragment.Part.BODY, 0, null, true);
    }

    /** The upstream's connection is of no use with half a reply on it, and the head is the only place to warn the client. */
    @Override
    public boolean closesConnection() {
        return true;
    }

    private static String take(ByteBuf bytes) {
        String text = bytes.toString(ISO_8859_1);
        bytes.release();
        return text;
    }

    private static ByteBuf encode(CharSequence text) {
        return Unpooled.copiedBuffer(text, ISO_8859_1);
    }
}
