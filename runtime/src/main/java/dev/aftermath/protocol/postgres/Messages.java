package dev.aftermath.protocol.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** The form of a message: a type byte, a length that counts itself, and a body. */
final class Messages {
    static final int HEADER = 5;

    private Messages() {}

    /** Where the message that starts at {@code at} ends. */
    static int end(ByteBuf bytes, int at) {
        int length = bytes.getInt(at + 1);
        if (length < Integer.BYTES || length > 1 << 30) {
            throw new IllegalArgumentException("No message is this long");
        }
        return at + 1 + length;
    }

    static ByteBuf body(ByteBuf bytes, int at) {
        return bytes.slice(at + HEADER, end(bytes, at) - at - HEADER);
    }

    static String readString(ByteBuf body) {
        String text = body.readCharSequence(body.bytesBefore((byte) 0), UTF_8).toString();
        body.skipBytes(1);
        return text;
    }

    /** Takes the body of an {@code ErrorResponse}. After a fatal one, the server closes with no {@code ReadyForQuery}. */
    static boolean isFatal(ByteBuf error) {
        for (byte field; (field = error.readByte()) != 0; ) {
            String value = readString(error);
            if (field == 'V') {
                return !value.equals("ERROR");
            }
        }
        return false;
    }

    static ByteBuf error(String severity, String code, String text) {
        return of('E', "S" + severity + "\0V" + severity + "\0C" + code + "\0M" + text + "\0\0");
    }

    static ByteBuf of(char type, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        return Unpooled.buffer()
                .writeByte(type)
                .writeInt(Integer.BYTES + bytes.length)
                .writeBytes(bytes);
    }
}
