package dev.aftermath.protocol.http;

import dev.aftermath.wire.Fragment;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderResultProvider;
import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;

/** Runs one of Netty's HTTP decoders a step at a time, and reports the raw bytes that each step read. */
abstract class MessageCutter {

    private static final int MAX_HEAD_BYTES = 1 << 20;

    /** Lenient, since judging a message is its receiver's job. */
    static HttpDecoderConfig config() {
        return new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_HEAD_BYTES)
                .setMaxHeaderSize(MAX_HEAD_BYTES)
                .setMaxChunkSize(Integer.MAX_VALUE)
                .setStrictLineParsing(false)
                .setAllowDuplicateContentLengths(true)
                // Transfer-Encoding then overrides Content-Length (RFC 9112, section 6.3), where Netty would refuse the
                // two.
                .setUseRfc9112TransferEncoding(false)
                .setHeadersFactory(DefaultHttpHeadersFactory.headersFactory().withValidation(false));
    }

    // The decoder may read on after a chunk's content, so where that ended is noted as it is added.
    private final List<Object> decoded = new ArrayList<>(2) {
        @Override
        public boolean add(Object message) {
            decodedUpTo = pending.readerIndex();
            return super.add(message);
        }
    };
    private int decodedUpTo;

    // From the first byte that hasn't been handed on. The decoder has already read `seen` of them.
    private ByteBuf pending = Unpooled.EMPTY_BUFFER;
    private int seen;
    private boolean inBody;
    private boolean afterContent;
    private boolean opaque;

    abstract void decode(ByteBuf input, List<Object> output) throws Exception;

    abstract void onHead(HttpMessage head, ByteBuf bytes, boolean last);

    abstract void onBody(Fragment fragment);

    /** The bytes are not HTTP, so the connection must stop framing. */
    abstract void onMalformed();

    final boolean inBody() {
        return inBody && !opaque;
    }

    final void feed(ByteBuf bytes) {
        pending = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(bytes.alloc(), pending, bytes);
        boolean advanced = true;
        while (advanced && !opaque && pending.readableBytes() > seen) {
            advanced = step();
        }
        if (opaque) {
            flush();
        } else if (!pending.isReadable()) {
            discard();
        }
    }

    private boolean step() {
        int start = pending.readerIndex();
        // The decoder would skip control bytes and wait for a line end that binary data may never bring.
        if (!inBody && seen == 0 && !startsMessage(pending.getByte(start))) {
            onMalformed();
            return false;
        }
        boolean valid = decodeFrom(start + seen);
        int length = pending.readerIndex() - start;
        boolean advanced = length > seen;
        pending.readerIndex(start);
        if (!valid) {
            onMalformed();
        } else if (inBody ? length > 0 : !decoded.isEmpty()) {
            seen = 0;
            int trailing = decoded.isEmpty() ? 0 : start + length - decodedUpTo;
            report(pending.readRetainedSlice(length - trailing));
            if (trailing > 0) {
                afterContent = false;
                onBody(new Fragment(pending.readRetainedSlice(trailing), Fragment.Part.CHUNK_END, 0, null, false));
            }
        } else {
            seen = length;
        }
        decoded.forEach(ReferenceCountUtil::release);
        decoded.clear();
        return advanced;
    }

    private static boolean startsMessage(byte first) {
        return first == '\r' || first == '\n' || Character.isLetter(first);
    }

    private boolean decodeFrom(int index) {
        try {
            decode(pending.readerIndex(index), decoded);
        } catch (Exception notHttp) {
            return false;
        }
        return decoded.isEmpty()
                || (decoded.get(decoded.size() - 1) instanceof DecoderResultProvider result
                        && result.decoderResult().isSuccess());
    }

    private void report(ByteBuf bytes) {
        boolean last = !decoded.isEmpty() && decoded.get(decoded.size() - 1) instanceof LastHttpContent;
        inBody = !last;
        Object first = decoded.isEmpty() ? null : decoded.get(0);
        if (first instanceof HttpMessage head) {
            afterContent = false;
            onHead(head, bytes, last);
            return;
        }
        int payload = first instanceof HttpContent content ? content.content().readableBytes() : 0;
        // The only bytes that follow content and decode to nothing are the line end that closes a chunk.
        Fragment.Part part = first == null && afterContent ? Fragment.Part.CHUNK_END : Fragment.Part.BODY;
        afterContent = payload > 0;
        onBody(new Fragment(bytes, part, payload, null, last));
    }

    /** The connection ended the message, and the next bytes come from a new one. */
    final void startOver() {
        inBody = false;
    }

    /** Hands on all bytes as they come from now on. */
    final void stopCutting() {
        opaque = true;
    }

    /** Hands on what was held back for being incomplete. */
    final void flush() {
        ByteBuf rest = pending;
        pending = Unpooled.EMPTY_BUFFER;
        seen = 0;
        if (rest.isReadable()) {
            onBody(Fragment.opaque(rest));
        } else {
            rest.release();
        }
    }

    final void discard() {
        pending.release();
        pending = Unpooled.EMPTY_BUFFER;
        seen = 0;
    }
}
