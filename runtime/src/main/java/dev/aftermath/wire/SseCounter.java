package dev.aftermath.wire;

import java.nio.ByteBuffer;

/**
 * Tells where a client would dispatch a Server-Sent Event: at a blank line that follows a {@code data} field. Lines end
 * in CR, LF or both (HTML Standard, section 9.2.6).
 */
final class SseCounter {

    private static final String DATA = "data:";
    private static final int BYTE_ORDER_MARK_LENGTH = 3;

    private long position;
    private int column;
    private boolean startsAsData = true;
    private boolean hasData;
    private boolean afterCarriageReturn;

    boolean completesEvent(byte next) {
        boolean secondHalf = afterCarriageReturn && next == '\n';
        afterCarriageReturn = next == '\r';
        if (secondHalf || (position++ < BYTE_ORDER_MARK_LENGTH && next < 0)) {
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

    /** 1 where the line that just ended with a CR goes on with an LF. */
    int restOfLineEnd(ByteBuffer rest) {
        return afterCarriageReturn && rest.hasRemaining() && rest.get(rest.position()) == '\n' ? 1 : 0;
    }
}
