package dev.aftermath.protocol.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;

/** Finds the end of a RESP value. It goes on from where it stopped, so a large value is scanned once. */
final class ValueScanner {
    private int at;
    private long valuesLeft = 1;

    /**
     * The length of the value that these bytes begin with, or 0 until all of it has come.
     *
     * @throws IllegalArgumentException where they are no RESP
     */
    int length(ByteBuf bytes) {
        while (valuesLeft > 0 && at < bytes.writerIndex()) {
            byte type = bytes.getByte(at);
            if ("$*+-:_#,(!=%~>|".indexOf(type) < 0) {
                throw new IllegalArgumentException("Not a RESP type");
            }
            int next = lineEnd(bytes, at);
            if (next == 0) {
                return 0;
            }
            valuesLeft--;
            switch (type) {
                case '$', '!', '=' -> {
                    int size = number(bytes, at, next);
                    next += size < 0 ? 0 : size + 2;
                }
                case '*', '~', '>' -> valuesLeft += Math.max(0, number(bytes, at, next));
                case '%' -> valuesLeft += 2L * number(bytes, at, next);
                // Attributes come before the value that they describe. Those of a whole reply stand alone.
                case '|' -> valuesLeft += 2L * number(bytes, at, next) + (at == 0 ? 0 : 1);
                default -> {}
            }
            at = next;
        }
        if (valuesLeft > 0 || at > bytes.writerIndex()) {
            return 0;
        }
        int length = at;
        at = 0;
        valuesLeft = 1;
        return length;
    }

    static int lineEnd(ByteBuf bytes, int from) {
        return 1 + bytes.indexOf(from, bytes.writerIndex(), (byte) '\n');
    }

    /** The count or size on the line between these offsets. */
    static int number(ByteBuf bytes, int start, int end) {
        int number = Integer.parseInt(bytes.toString(start + 1, end - start - 3, ISO_8859_1));
        if (number < -1 || number > 1 << 29) {
            throw new IllegalArgumentException("Not a size");
        }
        return number;
    }
}
