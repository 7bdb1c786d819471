package dev.aftermath.it;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Direction;
import dev.aftermath.Endpoint;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import io.netty.channel.ConnectTimeoutException;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What each fault looks like through a real REST Client, and what it leaves at the upstream. */
@QuarkusTest
class SymptomsTest {

    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration DELAY = Duration.ofMillis(150);
    private static final AtomicLong ITEMS = new AtomicLong(100);

    @Inject
    Faults faults;

    @Inject
    @RestClient
    InventoryClient inventory;

    @Inject
    @RestClient
    Clients.Impatient impatient;

    @ConfigProperty(name = "upstream.url")
    String upstream;

    private long item;
    private Target target;

    @BeforeEach
    void chooseAFreshItem() {
        item = ITEMS.incrementAndGet();
        target = faults.target(InventoryClient.class);
    }

    private String reserve() {
        return inventory.reserve(item, "key-" + item, "one");
    }

    private int writes() {
        return Integer.parseInt(given().queryParam("path", "/v1/items/" + item + "/reservations")
                .get(upstream + "/writes")
                .asString());
    }

    private Response refusal() {
        return ((WebApplicationException) catchThrowable(this::reserve)).getResponse();
    }

    private CompletableFuture<String> reserveInBackground() {
        return CompletableFuture.supplyAsync(this::reserve, task -> new Thread(task).start());
    }

    private Duration timeToReserve() {
        long start = System.nanoTime();
        assertThat(reserve()).endsWith(" one");
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Test
    void hangs() {
        ActiveFault hang = target.hangs();
        CompletableFuture<String> reply = reserveInBackground();
        hang.awaitStrike(PATIENCE);
        assertThat(writes()).isZero();
        hang.close();
        assertThat(reply).succeedsWithin(PATIENCE);
        assertThat(writes()).isOne();
    }

    @Test
    void holds() {
        ActiveFault hold = target.holds();
        CompletableFuture<String> reply = reserveInBackground();
        hold.awaitStrike(PATIENCE);
        assertThat(writes()).isOne();
        assertThat(reply).isNotDone();
        hold.close();
        assertThat(reply).succeedsWithin(PATIENCE);
    }

    @Test
    void diesMidRequestAndCloses() {
        target.forFirst(1).diesMidRequest();
        target.after(1).forFirst(1).closes();
        assertThatThrownBy(this::reserve)
                .isInstanceOf(ProcessingException.class)
                .hasMessageContaining("Connection reset");
        assertThatThrownBy(this::reserve)
                .isInstanceOf(ProcessingException.class)
                .hasMessageContaining("Connection was closed");
        assertThat(writes()).isZero();
    }

    @Test
    void respondsWith() {
        target.http()
                .respondsWith(429)
                .header("Retry-After", "7")
                .contentType("text/plain")
                .body("später");
        Response response = refusal();
        assertThat(response.getStatus()).isEqualTo(429);
        assertThat(response.getHeaderString("Retry-After")).isEqualTo("7");
        assertThat(response.readEntity(String.class)).isEqualTo("später");
        assertThat(writes()).isZero();
    }

    @Test
    void respondsWithFiller() {
        target.http().respondsWith(200).bodyOfLength(3_000_000);
        assertThat(reserve()).hasSize(3_000_000);
    }

    @Test
    void commitsThenRespondsWith() {
        target.http().commitsThenRespondsWith(504);
        assertThat(refusal().getStatus()).isEqualTo(504);
        assertThat(writes()).isOne();
    }

    @Test
    void losesReplyAndTheRetryCanBeCompared() {
        Endpoint reservations = faults.target(InventoryClient::reserve);
        reservations.forFirst(1).losesReply();
        assertThatThrownBy(this::reserve)
                .isInstanceOf(ProcessingException.class)
                .hasMessageContaining("Connection was closed");
        reserve();
        assertThat(writes()).isEqualTo(2);
        assertThat(reservations
                        .traffic()
                        .assertSameHeader("idempotency-key")
                        .assertSameBody()
                        .calls())
                .extracting(Call::status)
                .containsExactly(0, 200);
    }

    @Test
    void deliversTwice() {
        target.deliversTwice();
        reserve();
        assertThat(writes()).isEqualTo(2);
    }

    @Test
    void deliversLate() {
        try (ActiveFault late = target.deliversLate()) {
            assertThatThrownBy(this::reserve).hasMessageContaining("Connection reset");
            assertThat(writes()).isZero();
        }
        assertThat(writes()).isOne();
    }

    @Test
    void slowAndShapedCallsArriveWholeAndNoSooner() {
        List<Supplier<ActiveFault>> shapes = List.of(
                () -> target.slow(DELAY),
                () -> target.advanced().latency(DELAY.plusMillis(20), Duration.ofMillis(20), Direction.UPSTREAM),
                () -> target.advanced().bandwidth(400, Direction.DOWNSTREAM),
                () -> target.advanced().slice(20, DELAY.dividedBy(3), Direction.DOWNSTREAM));
        for (Supplier<ActiveFault> shape : shapes) {
            try (ActiveFault fault = shape.get()) {
                assertThat(timeToReserve()).isGreaterThanOrEqualTo(DELAY);
            }
        }
    }

    @Test
    void aStreamStallsAfterSomeEventsAndThenGoesOn() throws InterruptedException {
        BlockingQueue<String> events = new LinkedBlockingQueue<>();
        ActiveFault stall = target.hangs(Moment.Http.afterSseEvents(2));
        inventory.events().subscribe().with(events::add);
        assertThat(List.of(events.take(), events.take())).containsExactly("1", "2");
        stall.awaitStrike(PATIENCE);
        assertThat(events).isEmpty();
        stall.close();
        assertThat(List.of(events.take(), events.take(), events.take())).containsExactly("3", "4", "5");
    }

    @Test
    void aStreamEndsEarlyAndTheNextIsWhole() {
        target.forFirst(1).endsStream(Moment.afterMessages(2));
        assertThat(inventory.events().collect().asList().await().atMost(PATIENCE))
                .containsExactly("1", "2");
        assertThat(inventory.events().collect().asList().await().atMost(PATIENCE))
                .hasSize(5);
    }

    @Test
    void aReplyIsCutAfterItsHeaders() {
        target.diesMidRequest(Moment.Http.afterHeaders());
        assertThatThrownBy(this::reserve).isInstanceOf(RuntimeException.class);
        assertThat(target.traffic().calls()).extracting(Call::status).containsExactly(200);
    }

    @Test
    void unavailable() {
        try (ActiveFault outage = target.unavailable()) {
            assertThatThrownBy(this::reserve).hasCauseInstanceOf(ConnectException.class);
            assertThat(outage.strikes()).isOne();
        }
        reserve();
        assertThat(target.traffic().assertSameHeader("Idempotency-Key").calls())
                .extracting(Call::reachedUpstream)
                .containsExactly(false, true);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux lets a connect hang on loopback")
    void connectTimeout() {
        try (ActiveFault outage = faults.target(Clients.Impatient.class).connectTimeout()) {
            assertThatThrownBy(impatient::ping).hasCauseInstanceOf(ConnectTimeoutException.class);
        }
    }

    @Test
    void dropConnections() {
        ActiveFault hold = target.forFirst(1).holds();
        CompletableFuture<String> reply = reserveInBackground();
        hold.awaitStrike(PATIENCE);
        target.dropConnections();
        assertThatThrownBy(reply::join).hasMessageContaining("Connection reset");
    }

    @Test
    void silencesOpenConnections() {
        reserve();
        ActiveFault silence = target.silencesOpenConnections();
        CompletableFuture<String> reply = reserveInBackground();
        silence.awaitStrike(PATIENCE);
        assertThat(writes()).isOne();
        silence.close();
        assertThat(reply).succeedsWithin(PATIENCE);
    }

    @Test
    void refusesNewConnections() {
        reserve();
        ActiveFault refusal = target.refusesNewConnections();
        reserve();
        assertThat(refusal.strikes()).isZero();
        target.closes();
        // Each call loses a pooled connection, until one needs a new one.
        assertThat(Stream.generate(() -> catchThrowable(this::reserve))
                        .limit(100)
                        .anyMatch(failure -> failure.getCause() instanceof ConnectException))
                .isTrue();
        assertThat(refusal.strikes()).isOne();
    }

    @Test
    void aMethodReferenceSparesTheClientsOtherOperations() {
        faults.target(InventoryClient::find).every(2).http().respondsWith(500);
        target.http().requests("post", "items/{any}/reservations").respondsWith(503);
        assertThat(inventory.search()).endsWith("/search");
        assertThatThrownBy(() -> inventory.find(1)).isInstanceOf(WebApplicationException.class);
        assertThat(inventory.find(2)).endsWith("/2");
        assertThatThrownBy(() -> inventory.find(3)).isInstanceOf(WebApplicationException.class);
        assertThat(refusal().getStatus()).isEqualTo(503);
    }
}
