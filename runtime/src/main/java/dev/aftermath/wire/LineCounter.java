package dev.aftermath.wire;

import java.nio.ByteBuffer;

/** Counts the values of newline-delimited JSON. A blank line, which servers send to keep a connection alive, is none. */
final class LineCounter implements MessageCounter {

    private boolean hasValue;

    @Override
    public boolean readMessage(ByteBuffer content) {
        while (content.hasRemaining()) {
            byte next = content.get();
            if (next == '\n' && hasValue) {
                hasValue = false;
                return true;
            }
            hasValue |= !Character.isWhitespace(Byte.toUnsignedInt(next));
        }
        return false;
    }
}
