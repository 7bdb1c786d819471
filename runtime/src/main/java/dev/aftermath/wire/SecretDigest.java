package dev.aftermath.wire;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * A stand-in for bytes that hold a password. A checksum beside the masked text would give a short password away, so
 * this is a salted hash, which compares only within one JVM.
 */
public final class SecretDigest {
    private static final byte[] SALT = new byte[16];

    static {
        new SecureRandom().nextBytes(SALT);
    }

    private SecretDigest() {}

    public static String of(ByteBuffer bytes) {
        try {
            MessageDigest hash = MessageDigest.getInstance("SHA-256");
            hash.update(SALT);
            hash.update(bytes);
            return HexFormat.of().formatHex(hash.digest(), 0, Long.BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256.", e);
        }
    }
}
