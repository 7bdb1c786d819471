package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Traffic;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.history.Event;
import dev.aftermath.history.History;
import dev.aftermath.protocol.kafka.KafkaProtocol;
import dev.aftermath.protocol.mongodb.MongoProtocol;
import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.protocol.redis.RedisProtocol;
import dev.aftermath.protocol.smtp.SmtpProtocol;
import java.io.IOException;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UnknownBytesTest {
    private static final String CLIENT_HELLO =
            "\026\003\001\002\000\001\000\001\374\003\003 and a random of 32 bytes, and more";

    @RegisterExtension
    final Rig rig = new Rig(new PostgresProtocol());

    static Stream<Supplier<Protocol>> protocols() {
        return Stream.of(
                PostgresProtocol::new, SmtpProtocol::new, RedisProtocol::new, KafkaProtocol::new, MongoProtocol::new);
    }

    static Stream<Arguments> protocolsAndSeeds() {
        return protocols().flatMap(protocol -> Dialogue.seeds().mapToObj(seed -> Arguments.of(protocol.get(), seed)));
    }

    @ParameterizedTest
    @MethodSource("protocolsAndSeeds")
    void noiseIsRelayedUnchanged(Protocol protocol, int seed) throws IOException {
        Random random = new Random(seed);
        try (Dialogue dialogue = new Dialogue(protocol, seed)) {
            for (int round = 0; round < 3; round++) {
                byte[] noise = new byte[64 + random.nextInt(2000)];
                random.nextBytes(noise);
                // No protocol here begins so, and none then waits for the rest of what looks like a long message.
                String text = "\377" + new String(noise, ISO_8859_1);
                dialogue.client(text).server(text);
            }
            assertThat(dialogue.calls()).containsExactly("CONNECTION -> no reply");
            assertThat(dialogue.history().unread())
                    .containsExactly(new Event.Unread("server", ProxyConnection.UNREADABLE));
        }
    }

    @Test
    void anEncryptedConnectionFromAnEarlierTestIsNotTakenForSilence() throws IOException {
        Traffic inserts = rig.target.calls("INSERT").traffic();
        Rig.Peer client = rig.client().send(CLIENT_HELLO);
        Rig.Peer server = rig.upstream().expect(CLIENT_HELLO);

        rig.recorder.switchTo(History.bounded(new WallTime()));
        assertThat(inserts.count()).isZero();

        client.send("\027\003\003");
        server.expect("\027\003\003");
        assertThatThrownBy(inserts::count)
                .hasMessage(
                        "The calls to test:shop can't be told: its session is encrypted, so Aftermath sees bytes and not calls. Switch TLS off for tests.");
    }

    @Test
    void theGuardBlamesEncryptionThatBeganAfterTheFault() throws IOException {
        FaultWindow lost = (FaultWindow) rig.target.calls("COMMIT").losesReply();
        rig.client().send(CLIENT_HELLO);
        rig.upstream().expect(CLIENT_HELLO);
        assertThat(lost.verdict().message()).contains("never struck: its session is encrypted");
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void anEncryptedSessionTakesOnlyFaultsOnBytes(Supplier<Protocol> protocol) throws IOException {
        try (Dialogue dialogue = new Dialogue(protocol.get(), 1)) {
            assertThat(dialogue.unsupportedReason("loses-reply")).isEmpty();
            dialogue.client(CLIENT_HELLO).server("\026\003\003");
            assertThat(dialogue.unsupportedReason("loses-reply"))
                    .contains(
                            "its session is encrypted, so Aftermath sees bytes and not calls. Use hangs(), slow(...), diesMidRequest(), closes() or unavailable(), or switch TLS off for tests");
            assertThat(dialogue.unsupportedReason("closes")).isEmpty();
            assertThat(dialogue.fault("closes").client("\027\003\003", "").clientSeesClose())
                    .isTrue();
        }
    }
}
