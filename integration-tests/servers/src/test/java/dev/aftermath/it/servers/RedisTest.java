package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Drill;
import io.quarkus.redis.client.RedisClientName;
import io.quarkus.redis.datasource.ReactiveRedisDataSource;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.mutiny.redis.client.RedisAPI;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class RedisTest {
    @Inject
    Faults faults;

    @Inject
    RedisDataSource redis;

    @Inject
    @RedisClientName("impatient")
    RedisDataSource impatient;

    private Long counter(String key) {
        return redis.value(Long.class).get(key);
    }

    @Test
    void drill() {
        new Drill(
                        faults.target(RedisDataSource.class, RedisClientName.Literal.of("impatient")),
                        () -> impatient.key().exists("a"))
                .run("TimeoutException");
    }

    @Test
    void aResetOnPurposeIsNotLoggedAsAnError() {
        Logger client = Logger.getLogger("io.vertx.redis.client.impl.RedisConnectionManager");
        List<LogRecord> logged = new CopyOnWriteArrayList<>();
        Handler handler = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                logged.add(record);
            }
        };
        client.addHandler(handler);
        try (ActiveFault reset = faults.target(RedisAPI.class).calls("GET").diesMidRequest()) {
            assertThatThrownBy(() -> counter("quiet")).isNotNull();
        } finally {
            client.removeHandler(handler);
        }

        assertThat(logged).extracting(LogRecord::getMessage).doesNotContain("Unhandled Error");
    }

    @Test
    void aResetEndsTheConnectionWithNoAssertionErrorInTheClient() {
        assertThat(RedisConnection.class.desiredAssertionStatus())
                .as("assertions in Vert.x, as Surefire and dev mode have them")
                .isTrue();
        RedisConnection connection =
                redis.getReactive().getRedis().connectAndAwait().getDelegate();
        CompletableFuture<Void> ended = new CompletableFuture<>();
        connection.endHandler(ended::complete);
        faults.target(RedisAPI.class).calls("PING").diesMidRequest();

        assertThat(connection.send(Request.cmd(Command.PING)).toCompletionStage())
                .failsWithin(Duration.ofSeconds(20));

        // The client's assertion comes before this handler.
        assertThat(ended).succeedsWithin(Duration.ofSeconds(20));
    }

    @Test
    void afterAFailoverWritesFailUntilTheClientReconnects() {
        redis.value(Long.class).set("failover", 1L);
        faults.target(RedisAPI.class).writes().onOpenConnections().failsWith("READONLY");

        assertThatThrownBy(() -> redis.value(Long.class).incr("failover")).hasMessageContaining("READONLY");
        assertThat(counter("failover")).isEqualTo(1);
        faults.target(RedisAPI.class).dropConnections().close();
        assertThat(redis.value(Long.class).incr("failover")).isEqualTo(2);
    }

    @Test
    void namedClientsFailApart() {
        faults.target(ReactiveRedisDataSource.class).calls("INCR").failsWith("READONLY");
        assertThatThrownBy(() -> redis.value(Long.class).incr("apart"))
                .hasMessageContaining("READONLY Aftermath failed this INCR");
        assertThat(impatient.value(Long.class).incr("apart")).isEqualTo(1);
    }

    @Test
    void aCommandIsAppliedThoughItsReplyIsLostAndAgainWhenDeliveredTwice() {
        try (ActiveFault lost = faults.target(RedisAPI.class).calls("INCR").losesReply()) {
            assertThatThrownBy(() -> redis.value(Long.class).incr("visits"))
                    .hasStackTraceContaining("CONNECTION_CLOSED");
        }
        faults.target(RedisAPI.class).calls("INCR").deliversTwice();
        assertThat(redis.value(Long.class).incr("visits")).isEqualTo(2);
        assertThat(counter("visits")).isEqualTo(3);
        assertThat(faults.target(RedisAPI.class).traffic().calls())
                .extracting(Call::body)
                .contains("***")
                .noneMatch(body -> body.contains("hunter2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MULTI", "DECR", "EXEC"})
    void aFailureInsideATransactionAppliesNoneOfIt(String command) {
        Runnable move = () -> redis.withTransaction(transaction -> {
            transaction.value(Long.class).incr(command);
            transaction.value(Long.class).decr("other");
        });
        faults.target(RedisDataSource.class).calls(command).forFirst(1).failsWith("OOM");
        assertThatThrownBy(move::run).hasStackTraceContaining("OOM");
        move.run();
        assertThat(counter(command)).isEqualTo(1);
    }

    @Test
    void subscriptionsKeepWorking() throws InterruptedException {
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        var subscription = redis.pubsub(String.class).subscribe("news", (Consumer<String>) heard::add);
        redis.pubsub(String.class).publish("news", "hello");
        assertThat(heard.poll(1, TimeUnit.MINUTES)).isEqualTo("hello");
        subscription.unsubscribe();
    }
}
