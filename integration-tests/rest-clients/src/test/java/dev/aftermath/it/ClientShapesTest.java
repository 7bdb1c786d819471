package dev.aftermath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Faults;
import dev.aftermath.Target;
import io.netty.channel.ConnectTimeoutException;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.ProcessingException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Clients that are written or set up in less usual ways. */
@QuarkusTest
class ClientShapesTest {
    @Path("/shapes")
    public interface Parent {
        @GET
        @Path("/{id}")
        String find(@PathParam("id") long id);

        @GET
        @Path("/{name}")
        String named(@PathParam("name") String name);

        @GET
        @Path("/a|b[1]")
        String escaped();

        @POST
        String add(String body);
    }

    @RegisterRestClient(configKey = "shapes")
    public interface Child extends Parent {}

    @RegisterRestClient(configKey = "hasty")
    public interface Hasty extends Parent {}

    @RegisterRestClient(configKey = "unreachable")
    public interface Unreachable extends Clients.Pinging {}

    @Inject
    Faults faults;

    @Inject
    Config config;

    @Inject
    @RestClient
    Child child;

    @Inject
    @RestClient
    Hasty hasty;

    @Inject
    @RestClient
    Unreachable unreachable;

    @Test
    void aMethodIsFoundUnderItsParentsPath() {
        faults.target(Child::add).http().respondsWith(200).body("made up");
        assertThat(child.add("x")).isEqualTo("made up");
    }

    @Test
    void methodsThatLookAlikeAreOneOperation() {
        child.find(7);
        child.named("seven");
        child.escaped();
        assertThat(faults.target(Child::find).traffic().count()).isEqualTo(2);
        assertThat(faults.target(Child::named).traffic().count()).isEqualTo(2);
        assertThat(faults.target(Child::escaped).traffic().count()).isEqualTo(1);
    }

    @Test
    void aHungRequestNeverOutlivesItsTimeout() {
        Target target = faults.target(Hasty.class);
        for (int i = 0; i < 30; i++) {
            try (ActiveFault hang = target.hangs()) {
                // On a busy machine, so short a timeout may pass before the request is written.
                do {
                    assertThatThrownBy(() -> hasty.add("x")).isInstanceOf(ProcessingException.class);
                } while (hang.strikes() == 0);
            }
        }
        child.find(7);
        assertThat(target.traffic().calls()).noneMatch(Call::reachedUpstream);
    }

    @Test
    void anOutageRefusesEvenAClientWithAPooledConnection() {
        for (int i = 0; i < 30; i++) {
            child.find(7);
            try (ActiveFault outage = faults.target(Child.class).unavailable()) {
                assertThatThrownBy(() -> child.find(7)).hasCauseInstanceOf(ConnectException.class);
            }
        }
    }

    @Test
    void bodiesThatWereNeverSentDoNotPassAsTheSame() {
        faults.target(Child.class).unavailable();
        assertThatThrownBy(() -> child.add("one")).isInstanceOf(ProcessingException.class);
        assertThatThrownBy(() -> child.add("another")).isInstanceOf(ProcessingException.class);
        assertThatThrownBy(faults.target(Child::add).traffic()::assertSameBody)
                .hasMessageContaining("only 0 of 2 calls got to send a whole body");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Only Linux lets a connect hang on loopback")
    void theClientsConnectTimeoutHoldsForTheUpstream() {
        assertThatThrownBy(unreachable::ping).hasCauseInstanceOf(ConnectTimeoutException.class);
    }

    @Test
    void aDeclaredLocalhostSeesItsOwnHost() {
        String proxy = config.getValue("app.web.host", String.class) + ":" + config.getValue("app.web.port", int.class);
        assertThat(RestAssured.get("http://" + proxy + "/ping").asString())
                .isEqualTo("GET localhost:" + config.getValue("upstream.port", int.class) + " /ping");
        assertThat(faults.target("custom:web").traffic().count()).isEqualTo(1);
    }

    @Test
    void aDeclaredWebSocketPassesAndTakesAFault() throws Exception {
        BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        WebSocket socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(config.getValue("app.web-socket.url", URI.class), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
                        heard.add(text.toString());
                        return WebSocket.Listener.super.onText(from, text, last);
                    }
                })
                .get(20, TimeUnit.SECONDS);
        try (ActiveFault hang = faults.target("custom:web-socket").hangs()) {
            socket.sendText("hello", true);
            hang.awaitStrike(Duration.ofSeconds(20));
            assertThat(heard).isEmpty();
        }
        assertThat(heard.poll(20, TimeUnit.SECONDS)).isEqualTo("hello");
        socket.abort();
    }
}
