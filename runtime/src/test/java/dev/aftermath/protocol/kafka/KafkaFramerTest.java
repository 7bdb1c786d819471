package dev.aftermath.protocol.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.wire.Dialogue;
import dev.aftermath.wire.Rig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaFramerTest {
    private static final String UNACKNOWLEDGED = sized("\0\0\0\11\0\0\0\2\0\1c\0\0\0\0 records");

    private final KafkaProtocol protocol = new KafkaProtocol();

    @RegisterExtension
    final Rig rig = new Rig(protocol);

    private static String sized(String body) {
        return "\0\0\0" + (char) body.length() + body;
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void callsAreTheSameHoweverTheBytesAreSplit(int seed) throws IOException {

        String acknowledged = sized("\0\0\0\7\0\0\0\3\377\377\0\2tx\377\377 records");
        try (Dialogue dialogue = new Dialogue(new KafkaProtocol(), seed)) {
            dialogue.client(sized("\0\44\0\1\0\0\0\1\0\0hunter2") + UNACKNOWLEDGED + acknowledged)
                    .server(sized("\0\0\0\1ok") + sized("\0\0\0\3ok"));

            assertThat(dialogue.calls()).containsExactly("SaslAuthenticate -> 200", "Produce -> 200", "Produce -> 200");
            assertThat(dialogue.bodies()).doesNotContain("hunter2");
        }
    }

    @ParameterizedTest
    @ValueSource(shorts = {4, 11, 12, 14, 15, 18})
    void onlyTheWaitOfAFetchIsShortened(short version) throws IOException {
        Rig.Peer client = rig.client();
        Rig.Peer broker = rig.upstream();
        client.send(fetch(version, 500));
        broker.expect(fetch(version, 500));
        protocol.shortenFetches(true);
        client.send(fetch(version, 500) + fetch(version, 3));
        broker.expect(fetch(version, 10) + fetch(version, 3));
    }

    /** As Kafka's own client writes it. */
    private static String fetch(short version, int wait) {
        ByteBuffer bytes = FetchRequest.Builder.forConsumer(version, wait, 1, Map.of())
                .build(version)
                .serializeWithHeader(new RequestHeader(ApiKeys.FETCH, version, "shop", 7));
        return sized(ISO_8859_1.decode(bytes).toString());
    }

    @Test
    void aProduceWithNoReplyCanBeDeliveredLate() throws IOException {
        ActiveFault late = rig.target.calls("Produce").deliversLate();
        Rig.Peer client = rig.client();
        Rig.Peer broker = rig.upstream();
        client.send(UNACKNOWLEDGED).expectReset();
        late.close();
        broker.expect(UNACKNOWLEDGED).expectClose();
    }

    @Test
    void aBareSaslTokenIsRelayedAndNotKept() throws IOException {
        try (Dialogue dialogue = new Dialogue(new KafkaProtocol(), 0)) {
            dialogue.client(sized("\0\21\0\0\0\0\0\1\0\0\0\5PLAIN"))
                    .server(sized("\0\0\0\1ok"))
                    .client(sized("\0shop\0hunter2"));
            assertThat(dialogue.calls()).containsExactly("SaslHandshake -> 200", "CONNECTION -> no reply");
            assertThat(dialogue.bodies()).isEqualTo("|");
        }
    }
}
