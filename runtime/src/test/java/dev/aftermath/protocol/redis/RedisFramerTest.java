package dev.aftermath.protocol.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.Body;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Digest;
import dev.aftermath.wire.Dialogue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisFramerTest {
    private static String command(String... words) {
        return "*" + words.length + "\r\n"
                + Arrays.stream(words)
                        .map(word -> "$" + word.length() + "\r\n" + word + "\r\n")
                        .collect(joining());
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void callsAreTheSameHoweverTheBytesAreSplit(int seed) throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), seed)) {
            dialogue.client(command("HELLO", "3", "AUTH", "shop", "hunter2"))
                    .server("%2\r\n+proto\r\n:3\r\n+modules\r\n*0\r\n")
                    .client(command("set", "a", "*1\r\n") + command("MGET", "a", "b") + command("INCR", "a"))
                    .server(
                            "+OK\r\n>2\r\n+invalidate\r\n_\r\n|1\r\n+ttl\r\n,1.5\r\n*2\r\n$4\r\n*1\r\n\r\n$-1\r\n-ERR not a number\r\n")
                    .client(command("SUBSCRIBE", "a", "b"))
                    .server(">1\r\n:1\r\n>1\r\n:2\r\n");

            assertThat(dialogue.calls())
                    .containsExactly(
                            "HELLO -> 200", "SET -> 200", "MGET -> 200", "INCR -> 500", "CONNECTION -> no reply");
            assertThat(dialogue.bodies()).isEqualTo("***|a *1\r\n|a b|a|");
            assertThat(dialogue.unsupportedReason("loses-reply")).isEmpty();
        }
    }

    @Test
    void aMadeUpErrorKeepsItsPlaceInAPipeline() throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0).fault("fails-with:OOM on:INCR")) {
            dialogue.client(
                            command("GET", "a") + command("INCR", "b") + command("GET", "c"),
                            command("GET", "a") + command("GET", "c"))
                    .server("+a\r\n+c\r\n", "+a\r\n-OOM Aftermath failed this INCR\r\n+c\r\n");
        }
    }

    @Test
    void nothingBehindACallThatDiesReachesTheServer() throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0).fault("closes on:DECR")) {
            dialogue.client(
                            command("MULTI") + command("DECR", "a") + command("INCR", "b") + command("EXEC"),
                            command("MULTI"))
                    .server("+OK\r\n");

            assertThat(dialogue.serverSeesClose()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"PING,0", "GET,1"})
    void anOutageStrikesACallInFlightUnlessItIsHousekeeping(String name, int strikes) throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0)) {
            assertThat(dialogue.client(command(name, "a")).strikesOf("unavailable"))
                    .isEqualTo(strikes);
        }
    }

    @Test
    void nothingOvertakesALateCall() throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0).fault("delivers-late on:DECR")) {
            dialogue.client(command("MULTI") + command("DECR", "a") + command("EXEC"), command("MULTI"))
                    .server("+OK\r\n");

            assertThat(dialogue.history().calls())
                    .filteredOn(CallRecord::reachedUpstream)
                    .map(CallRecord::operation)
                    .containsExactly("MULTI");
        }
    }

    @Test
    void aCallBehindOneThatDiesEndsToo() throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0).fault("closes on:DECR")) {
            dialogue.client(command("DECR", "a") + command("INCR", "b"), "");

            assertThat(dialogue.clientSeesClose()).isTrue();
            assertThat(dialogue.history().calls()).hasSize(2).allMatch(CallRecord::finished);
        }
    }

    @Test
    void valuesThatAreBinaryOrLongHaveFingerprintsOfTheirOwn() throws IOException {
        String start = "a".repeat(Body.KEPT_BYTES);
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0)) {
            for (String value : List.of("\376", "\377", start + "1", start + "2")) {
                dialogue.client(command("SET", "a", value)).server("+OK\r\n");
            }
            assertThat(dialogue.history().calls())
                    .extracting(CallRecord::fingerprint)
                    .hasSize(4)
                    .doesNotHaveDuplicates();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void inlineCommandsAreCallsAndAttributesHideNoPushOrError(int seed) throws IOException {
        String attribute = "|1\r\n+ttl\r\n:1\r\n";
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), seed)) {
            dialogue.client("auth hunter2\r\nINCR  a\n" + command("GET", "b"))
                    .server("+OK\r\n" + attribute + ">1\r\n+news\r\n" + attribute + "-ERR no\r\n*1\r\n" + attribute
                            + ":1\r\n");
            assertThat(dialogue.calls()).containsExactly("AUTH -> 200", "INCR -> 500", "GET -> 200");
            assertThat(dialogue.bodies()).isEqualTo("***|a|b");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "acl SETUSER shop on >hunter2",
                "MIGRATE host 1 key 0 5 AUTH2 shop hunter2",
                "CONFIG SET masterauth hunter2",
                "HSET user:1 name a password hunter2",
                "SET db redis://shop:hunter2@cache"
            })
    void theHistoryKeepsNoPassword(String words) throws IOException {
        try (Dialogue dialogue = new Dialogue(new RedisProtocol(), 0)) {
            dialogue.client(command(words.split(" "))).server("+OK\r\n");
            assertThat(dialogue.bodies())
                    .startsWith("***")
                    .doesNotContain("hunter2", Digest.of(UTF_8.encode(words.split(" ", 2)[1])));
        }
    }
}
