package dev.aftermath.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DigestTest {
    @Test
    void halfAMillionRandomKeysAllDiffer() {
        Random random = new Random(1);
        byte[] key = new byte[16];
        Set<String> digests = new HashSet<>();
        for (int i = 0; i < 500_000; i++) {
            random.nextBytes(key);
            digests.add(Digest.of(ByteBuffer.wrap(key)));
        }
        assertThat(digests.size()).isEqualTo(500_000);
    }

    @Test
    void aBodysFingerprintIsTheSameHoweverItIsSplit() {
        byte[] bytes = new byte[3 * Body.KEPT_BYTES];
        new Random(2).nextBytes(bytes);
        Body body = new Body(Headers.NONE);
        for (int at = 0; at < bytes.length; at += 1000) {
            body.append(ByteBuffer.wrap(bytes, at, Math.min(1000, bytes.length - at)));
        }
        assertThat(body.fingerprint()).isEqualTo(bytes.length + ":" + Digest.of(ByteBuffer.wrap(bytes)));
    }
}
