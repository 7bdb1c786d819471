package dev.aftermath.history;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * A short stand-in for bytes that the history doesn't keep. It has 64 bits, from two checksums that the processor
 * computes: with 32, two of 10,000 different writes would look the same in one test of a hundred.
 */
public final class Digest {
    private final CRC32C high = new CRC32C();
    private final CRC32 low = new CRC32();

    public static String of(ByteBuffer bytes) {
        return new Digest().add(bytes).toString();
    }

    /** Takes the buffer's remaining bytes. */
    public Digest add(ByteBuffer bytes) {
        high.update(bytes.duplicate());
        low.update(bytes);
        return this;
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high.getValue() << Integer.SIZE | low.getValue());
    }
}
