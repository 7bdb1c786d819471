package dev.aftermath.protocol.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Traffic;
import dev.aftermath.history.CallFilter;
import dev.aftermath.history.Event;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.TrafficView;
import dev.aftermath.wire.Dialogue;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MongoFramerTest {
    private static String message(char flags, String sections) {
        return (char) (20 + sections.length()) + "\0\0\0" + "\1\0\0\0\0\0\0\0\335\7\0\0" + flags + "\0\0\0" + sections;
    }

    private static String command(String name, String value) {
        return "\0" + (char) (12 + name.length() + value.length()) + "\0\0\0\2" + name + "\0"
                + (char) (value.length() + 1) + "\0\0\0" + value + "\0\0";
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void callsAreTheSameHoweverTheBytesAreSplit(int seed) throws IOException {
        String reply = message('\0', command("ok", "1"));
        String documents = "\1\16\0\0\0docs\0\5\0\0\0\0";
        try (Dialogue dialogue = new Dialogue(new MongoProtocol(), seed)) {
            dialogue.client(message('\0', command("hello", "1")))
                    .server(message('\2', command("ok", "1")) + reply)
                    .client(message('\0', command("saslStart", "hunter2")))
                    .server(reply)
                    .client(message('\2', documents + command("insert", "logs")))
                    .client(message('\0', command("find", "orders")))
                    .server(reply);

            assertThat(dialogue.calls()).containsExactly("insert logs -> 200", "find orders -> 200");
            Traffic traffic = new TrafficView(
                    new Recorder(dialogue.history()), "server", Map.of("server", new CallFilter(null, Set.of())));
            assertThatThrownBy(traffic::assertSameBody)
                    .hasMessage(
                            "Expected the same body in the calls to server, but Aftermath doesn't read this protocol's bodies. Assert on what the server holds instead.");
        }
    }

    @Test
    void aWriteWithNoReplyCanBeDeliveredTwice() throws IOException {
        String write = message('\2', command("insert", "logs"));
        try (Dialogue dialogue = new Dialogue(new MongoProtocol(), 0).fault("delivers-twice on:insert")) {
            dialogue.client(write, write + write)
                    .client(message('\0', command("find", "orders")))
                    .server(message('\0', command("ok", "1")));
            assertThat(dialogue.calls()).containsExactly("insert logs -> 200", "find orders -> 200");
        }
    }

    @Test
    void anAggregationThatStoresItsResultIsAWrite() throws IOException {
        String reply = message('\0', command("ok", "1"));
        try (Dialogue dialogue = new Dialogue(new MongoProtocol(), 0)) {
            for (String stage : List.of("$match", "$merge")) {
                dialogue.client(message('\1', command("aggregate", "orders\0\3" + stage) + "crc!"))
                        .server(reply);
            }
            assertThat(dialogue.history().calls())
                    .extracting(call -> call.path() + " " + call.head().write())
                    .containsExactly("orders false", "orders true");
        }
    }

    @Test
    void aLegacyHandshakeIsNoCallAndACompressedCommandSaysWhyItIsNone() throws IOException {
        String body = message('\0', command("isMaster", "1"));
        try (Dialogue dialogue = new Dialogue(new MongoProtocol(), 0)) {
            dialogue.client(body.replace('\335', '\324')).server(body.replace("\335\7", "\1\0"));
            assertThat(dialogue.calls()).isEmpty();
            dialogue.client(body.replace('\335', '\334'));
            assertThat(dialogue.history().unread())
                    .extracting(Event.Unread::why)
                    .containsExactly(
                            "its commands are compressed, so Aftermath sees bytes and not calls. Set no compressors for tests");
        }
    }
}
