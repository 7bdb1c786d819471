package dev.aftermath.wire.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;

/** Reads the primitive types. From an API's first {@code flexible} version on, lengths are varints and structures end in tagged fields. */
record Fields(ByteBuf bytes, boolean flexible) {
    int arrayLength() {
        return flexible ? varint() - 1 : bytes.readInt();
    }

    String string() {
        int length = flexible ? varint() - 1 : bytes.readShort();
        return bytes.readCharSequence(Math.max(0, length), UTF_8).toString();
    }

    void skipTags() {
        for (int left = flexible ? varint() : 0; left > 0; left--) {
            varint();
            bytes.skipBytes(varint());
        }
    }

    private int varint() {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte part = bytes.readByte();
            value |= (part & 0x7f) << shift;
            if (part >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("Not a varint");
    }

    /** Writes a text that is short enough for a varint of one byte. */
    void writeShortString(ByteBuf out, String text) {
        if (flexible) {
            out.writeByte(text.length() + 1);
        } else {
            out.writeShort(text.length());
        }
        out.writeCharSequence(text, UTF_8);
    }
}
