package dev.aftermath.protocol.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;

/** Reads the primitive types. From an API's first {@code flexible} version on, lengths are varints and structures end in tagged fields. */
record Fields(ByteBuf bytes, boolean flexible) {

    String string() {
        int length = flexible ? varint() - 1 : bytes.readShort();
        return bytes.readCharSequence(Math.max(0, length), UTF_8).toString();
    }

    /** Passes over a text, or a batch of records in a flexible version. */
    void skipString() {
        bytes.skipBytes(Math.max(0, flexible ? varint() - 1 : bytes.readShort()));
    }

    /** Reads an array of structures. {@code fields} reads those of one, up to its tagged fields. */
    void each(Runnable fields) {
        for (int left = flexible ? varint() - 1 : bytes.readInt(); left > 0; left--) {
            fields.run();
            skipTags();
        }
    }

    void skipTags() {
        for (int left = flexible ? varint() : 0; left > 0; left--) {
            varint();
            bytes.skipBytes(varint());
        }
    }

    int varint() {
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

    static void writeVarint(ByteBuf out, int value) {
        int left = value;
        for (; left > 0x7f; left >>>= 7) {
            out.writeByte(left | 0x80);
        }
        out.writeByte(left);
    }

    void writeString(ByteBuf out, String text) {
        if (flexible) {
            writeVarint(out, text.length() + 1);
        } else {
            out.writeShort(text.length());
        }
        out.writeCharSequence(text, UTF_8);
    }
}
