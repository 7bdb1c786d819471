package dev.aftermath.wire.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.wire.Dialogue;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KafkaFramerTest {
    private static String sized(String body) {
        return "\0\0\0" + (char) body.length() + body;
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void callsAreTheSameHoweverTheBytesAreSplit(int seed) throws IOException {
        String unacknowledged = sized("\0\0\0\11\0\0\0\2\0\1c\0\0\0\0 records");
        String acknowledged = sized("\0\0\0\7\0\0\0\3\377\377\0\2tx\377\377 records");
        try (Dialogue dialogue = new Dialogue(new KafkaProtocol(), seed)) {
            dialogue.client(sized("\0\44\0\1\0\0\0\1\0\0hunter2") + unacknowledged + acknowledged)
                    .server(sized("\0\0\0\1ok") + sized("\0\0\0\3ok"));

            assertThat(dialogue.calls()).containsExactly("SaslAuthenticate -> 200", "Produce -> 200", "Produce -> 200");
            assertThat(dialogue.bodies()).doesNotContain("hunter2");
        }
    }
}
