package dev.aftermath.corpus.pollers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.corpus.provider.OneConnectionClient;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.support.Poller;
import dev.aftermath.corpus.support.WithScheduler;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class PollersTest extends WithScheduler {
    private static final byte[] API_VERSIONS = "\0\0\0\24\0\22\0\4\0\0\0\3\0\11producer1\0".getBytes(ISO_8859_1);

    @Inject
    Targets targets;

    @Inject
    Chores chores;

    @RestClient
    OneConnectionClient oneConnection;

    @Test
    void c2ThreadReadsTheSameTable() {
        assertSafeBeside(chores::countBookings, Provider.SANDBOX);
    }

    @Test
    void c2ThreadWritesAHeartbeat() {
        assertSafeBeside(chores::writeHeartbeat, Provider.STUB);
    }

    @Test
    void c2ThreadInsertsIntoTheSameTable() {
        assertSafeBeside(chores::importBooking, Provider.SANDBOX);
    }

    @ParameterizedTest
    @EnumSource
    void c2ThreadCallsTheSameTarget(Provider provider) {
        assertSafeBeside(chores::refreshCatalog, provider);
    }

    @Test
    void c2HealthProbes() {
        assertSafeBeside(() -> RestAssured.get("/q/health"), Provider.STUB);
    }

    /** A pool hands its connection on from the thread that gave it back, and so from within another's work. */
    @Test
    void c2ThreadSharesTheOnlyConnection() {
        Runnable alerts =
                () -> IntStream.range(0, 20).forEach(i -> oneConnection.alert(new ProviderApi.Note("none", "up")));
        try (Poller poller = new Poller(alerts)) {
            explorer.without("hangs", "holds", "responds-with:503", "delivers-late")
                    .explore(trial -> {
                        try {
                            oneConnection.charge(trial.id(), new ProviderApi.Charge(trial.id(), "goods", 1250));
                            return Claim.SUCCEEDED;
                        } catch (ProcessingException | WebApplicationException failed) {
                            return Claim.UNKNOWN;
                        }
                    })
                    .assertSafe();
        }
    }

    /** The scheduler ticks once a second, so this explores until a tick has come in between. */
    @ParameterizedTest
    @EnumSource
    @Timeout(300)
    void c2ScheduledJobs(Provider provider) {
        chores.schedule(true);
        try {
            int before = chores.heartbeats();
            do {
                assertSafe(post("/bookings", provider));
            } while (chores.heartbeats() == before);
        } finally {
            chores.schedule(false);
        }
    }

    private void assertSafeBeside(Runnable chore, Provider provider) {
        chore.run(); // A poller hides its task's failures.
        try (Poller poller = new Poller(chore)) {
            assertSafe(post("/bookings", provider));
        }
    }

    /** A Kafka producer outlives its application, and dials a port that a proxy of the next one may have by now. */
    @Test
    void c2StrayClientSpeaksAnotherProtocol() throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        // On a bare thread, as a library's client is. A poller's task would be a job of the application's.
        FutureTask<Void> stray = new FutureTask<>(() -> {
            while (!done.await(10, TimeUnit.MILLISECONDS)) {
                sendKafkasBytesToMongo();
            }
            return null;
        });
        new Thread(stray).start();
        try {
            assertSafe(post("/bookings", Provider.SANDBOX));
        } finally {
            done.countDown();
        }
        stray.get();
    }

    @Test
    void theOperationsOwnUnreadableBytesAreAGap() {
        Exploration exploration = explorer.depth(1).menu("resets").explore(trial -> {
            sendKafkasBytesToMongo();
            return post("/bookings", Provider.SANDBOX).run(trial);
        });
        assertThat(exploration.gaps())
                .anyMatch(gap -> gap.startsWith("The calls to mongodb:<default> can't be explored"));
    }

    private void sendKafkasBytesToMongo() throws IOException {
        InetSocketAddress mongo =
                targets.named("mongodb:<default>").get(0).proxy().address();
        try (Socket socket = new Socket(mongo.getAddress(), mongo.getPort())) {
            socket.getOutputStream().write(API_VERSIONS);
        }
    }
}
