package dev.aftermath.it;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.http.StreamResetException;
import jakarta.inject.Inject;
import jakarta.ws.rs.WebApplicationException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLHandshakeException;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** REST Clients with {@code http2=true}. */
@QuarkusTest
class Http2ClientsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final String ORDER = "POST /orders/{id}";

    private final String id = UUID.randomUUID().toString();

    @Inject
    Faults faults;

    @Inject
    Config config;

    @Inject
    @RestClient
    Http2Client.Plain plain;

    @Inject
    @RestClient
    Http2Client.Secure secure;

    @Inject
    @RestClient
    Http2Client.Declined declined;

    @Inject
    @RestClient
    Http2Client.Untrusting untrusting;

    private Http2Client client(String name) {
        return name.equals("h2c") ? plain : secure;
    }

    private String setting(String key) {
        return config.getValue("upstream." + key, String.class);
    }

    private String order(Http2Client client) {
        return client.order(id, "one").await().atMost(PATIENCE);
    }

    private String writes() {
        return given().queryParam("path", "/orders/" + id)
                .get(setting("url") + "/writes")
                .asString();
    }

    @Test
    void eachUpstreamSeesItsOwnUrlAndTheVersionThatItCanSpeak() {
        assertThat(plain.version()).isEqualTo("HTTP_2 " + setting("url") + "/version");
        assertThat(secure.version()).isEqualTo("HTTP_2 https://localhost:" + setting("alpn-port") + "/version");
        assertThat(declined.version()).isEqualTo("HTTP_1_1 https://localhost:" + setting("tls-port") + "/version");
    }

    @Test
    void anUntrustedCertificateIsStillRefused() {
        assertThatThrownBy(untrusting::version).hasCauseInstanceOf(SSLHandshakeException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2c", "h2"})
    void aHungCallSparesTheOthersOnItsConnection(String name) {
        ActiveFault hang = faults.target("rest-client:" + name).calls(ORDER).hangs();
        CompletableFuture<String> hung = client(name).order(id, "one").subscribeAsCompletionStage();
        hang.awaitStrike(PATIENCE);

        assertThat(client(name).version()).startsWith("HTTP_2");
        assertThat(writes()).isEqualTo("0");
        hang.close();
        assertThat(hung).succeedsWithin(PATIENCE).asString().endsWith(id + " one");
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2c", "h2"})
    void aLostReplyIsAResetStream(String name) {
        faults.target("rest-client:" + name).calls(ORDER).losesReply();

        assertThatThrownBy(() -> order(client(name))).hasStackTraceContaining(StreamResetException.class.getName());
        assertThat(writes()).isEqualTo("1");
        assertThat(client(name).version()).startsWith("HTTP_2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2c", "h2"})
    void anOutageEnds(String name) {
        order(client(name));
        try (ActiveFault outage = faults.target("rest-client:" + name).unavailable()) {
            assertThatThrownBy(() -> order(client(name))).isInstanceOf(RuntimeException.class);
            assertThat(outage.strikes()).isPositive();
        }
        order(client(name));

        assertThat(writes()).isEqualTo("2");
    }

    @Test
    void anUpstreamWithoutHttp2TakesFaultsToo() {
        faults.target(Http2Client.Declined.class).http().commitsThenRespondsWith(504);

        assertThatThrownBy(() -> order(declined))
                .isInstanceOfSatisfying(
                        WebApplicationException.class,
                        e -> assertThat(e.getResponse().getStatus()).isEqualTo(504));
        assertThat(writes()).isEqualTo("1");
    }
}
