package dev.aftermath.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyTest {

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 4096, 1 << 20})
    void aFingerprintIsThatOfThePartsWhateverTheirBoundary(int pieceSize) {
        String file = "\r\r\n-\r\n--zz" + "x".repeat(Body.KEPT_BYTES);
        String whole = multipart("abc", "abc", 1 << 20, file + "1");

        assertThat(multipart("\"z b\"", "z b", pieceSize, file + "1")).isEqualTo(whole);
        assertThat(multipart("abc; charset=UTF-8", "abc", pieceSize, file + "1"))
                .isEqualTo(whole);
        assertThat(multipart("abc", "abc", pieceSize, file + "2")).isNotEqualTo(whole);
        assertThat(multipart("abc", "abc", pieceSize, file + "\r\n--ab1")).isNotEqualTo(whole);
    }

    private static String multipart(String parameter, String boundary, int pieceSize, String file) {
        Body body = new Body(Headers.of(Map.of("content-type", "multipart/form-data; boundary=" + parameter)));
        byte[] bytes = "--%1$s\r\n\r\n7\r\n--%1$s\r\n\r\n%2$s\r\n--%1$s--\r\n"
                .formatted(boundary, file)
                .getBytes(UTF_8);
        for (int at = 0; at < bytes.length; at += pieceSize) {
            body.append(ByteBuffer.wrap(bytes, at, Math.min(pieceSize, bytes.length - at)));
        }
        return body.fingerprint();
    }
}
