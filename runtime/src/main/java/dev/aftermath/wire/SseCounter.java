package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * Tells where a client would dispatch a Server-Sent Event: at a blank line that follows a {@code data} field. Lines end
 * in CR, LF or both (HTML Standard, section 9.2.6).
 */
final class SseCounter implements MessageCounter {

    private static final String DATA = "data:";
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private int markRead;
    private int column;
    private boolean startsAsData = true;
    private boolean hasData;
    private boolean afterCarriageReturn;

    @Override
    public boolean readMessage(ByteBuffer content) {
        while (content.hasRemaining()) {
            if (completesEvent(content.get())) {
                if (afterCarriageReturn && content.hasRemaining() && content.get(content.position()) == '\n') {
                    completesEvent(content.get());
                }
                return true;
            }
        }
        return false;
    }

    private boolean completesEvent(byte next) {
        boolean secondHalf = afterCarriageReturn && next == '\n';
        afterCarriageReturn = next == '\r';
        if (secondHalf || isByteOrderMark(next)) {
            return false;
        }
        if (next != '\r' && next != '\n') {
            if (column < DATA.length()) {
                startsAsData &= DATA.charAt(column++) == next;
            }
            return false;
        }
        boolean dispatches = column == 0 && hasData;
        // A line of just "data" is a field with an empty value.
        hasData = column > 0 && (hasData || (startsAsData && column >= DATA.length() - 1));
        column = 0;
        startsAsData = true;
        return dispatches;
    }

    private boolean isByteOrderMark(byte next) {
        if (markRead == BYTE_ORDER_MARK.length) {
            return false;
        }
        if (next == BYTE_ORDER_MARK[markRead]) {
            markRead++;
            return true;
        }
        // Bytes that only began like the mark are the start of a field's name.
        column = markRead;
        startsAsData = markRead == 0;
        markRead = BYTE_ORDER_MARK.length;
        return false;
    }
}
