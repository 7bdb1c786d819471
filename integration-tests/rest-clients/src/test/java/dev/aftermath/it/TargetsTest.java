package dev.aftermath.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Endpoint;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.tls.TlsConfigurationRegistry;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.client.ClientRequestFilter;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import javax.net.ssl.SSLHandshakeException;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TargetsTest {

    @Inject
    Faults faults;

    @Inject
    Config config;

    @Inject
    TlsConfigurationRegistry tls;

    @Inject
    @RestClient
    Instance<Clients.Legacy> legacy;

    @Inject
    @RestClient
    InventoryClient inventory;

    @Inject
    @RestClient
    Clients.ByClassName byClassName;

    @Inject
    @RestClient
    Clients.ByBaseUri byBaseUri;

    @Inject
    @RestClient
    Clients.Self self;

    @Inject
    @RestClient
    Clients.Down down;

    @Inject
    @RestClient
    Clients.Secure secure;

    @Inject
    @RestClient
    Clients.Untrusting untrusting;

    @Inject
    @RestClient
    Clients.Misnamed misnamed;

    @Inject
    @RestClient
    Clients.Mutual mutual;

    @Inject
    @RestClient
    Clients.Anonymous anonymous;

    private String upstream(String port) {
        return "localhost:" + config.getValue("upstream." + port, String.class);
    }

    private static void assertTakesAFault(Endpoint endpoint, Clients.Pinging client) {
        try (ActiveFault teapot = endpoint.http().respondsWith(418)) {
            assertThatThrownBy(client::ping)
                    .isInstanceOfSatisfying(
                            WebApplicationException.class,
                            e -> assertThat(e.getResponse().getStatus()).isEqualTo(418));
        }
    }

    @Test
    void theUpstreamSeesItsOwnHostAndBasePath() {
        assertThat(inventory.find(7)).isEqualTo("GET " + upstream("port") + " /v1/items/7");
        assertThat(faults.target("rest-client:inventory").traffic().calls())
                .singleElement()
                .satisfies(call -> {
                    assertThat(call.operation()).isEqualTo("GET /items/{id}");
                    assertThat(call.path()).isEqualTo("/items/7");
                    assertThat(call.status()).isEqualTo(200);
                    assertThat(call.reachedUpstream()).isTrue();
                });
    }

    @Test
    void everyWayOfConfiguringAnAddressGivesATarget() {
        assertTakesAFault(faults.target(Clients.ByClassName.class), byClassName);
        assertTakesAFault(faults.target(Clients.ByBaseUri::ping), byBaseUri);
        assertTakesAFault(faults.target(legacy), legacy.get());
        assertTakesAFault(faults.target("rest-client:self"), self);
        assertTakesAFault(faults.all(), self);
        assertThat(self.ping()).isEqualTo("pong");
        assertThat(byClassName.ping()).endsWith("/ping");
    }

    @Test
    void anUnknownTargetListsTheKnownOnes() {
        assertThatThrownBy(() -> faults.target("rest-client:inventroy"))
                .hasMessageStartingWith(
                        "'rest-client:inventroy' is not a target. The targets are: custom:built-in-code, custom:plain,");
        assertThatThrownBy(() -> faults.target(String.class))
                .hasMessageStartingWith("java.lang.String is not a target.");
        assertThatThrownBy(() -> faults.target((InventoryClient client) -> client.search()))
                .hasMessageContaining("not a lambda");
        assertThat(faults.targetNames())
                .contains("rest-client:inventory", "rest-client:dev.aftermath.it.Clients$ByClassName");
    }

    @Test
    void anAddressThatCannotBeProxiedIsLeftAloneAndSaysWhy() {
        assertThat(config.getValue("quarkus.rest-client.\"dev.aftermath.it.Clients$Discovered\".url", String.class))
                .isEqualTo("lb://orders");
        assertThatThrownBy(() -> faults.target(Clients.Discovered.class))
                .hasMessageStartingWith("rest-client:discovered has no proxy: its address is not an http://");
    }

    @Test
    void anUpstreamThatIsNotRunningFailsAsItWouldWithoutAProxyAndStillTakesFaults() {
        assertThatThrownBy(down::ping)
                .isInstanceOf(ProcessingException.class)
                .hasCauseInstanceOf(ConnectException.class);
        assertTakesAFault(faults.target(Clients.Down.class), down);
    }

    @Test
    void httpsAndMutualTlsWorkAndTakeHttpFaults() {
        assertThat(secure.ping()).isEqualTo("GET " + upstream("tls-port") + " /ping");
        assertThat(mutual.ping()).isEqualTo("GET " + upstream("mutual-tls-port") + " /ping");
        assertTakesAFault(faults.target(Clients.Secure.class), secure);
        assertTakesAFault(faults.target(Clients.Mutual.class), mutual);
        faults.target(Clients.Mutual.class).forFirst(1).losesReply();
        assertThatThrownBy(mutual::ping).isInstanceOf(ProcessingException.class);
        assertThat(mutual.ping()).endsWith("/ping");
    }

    @Test
    void aCertificateThatWouldBeRefusedIsRefused() {
        assertThatThrownBy(untrusting::ping)
                .hasCauseInstanceOf(SSLHandshakeException.class)
                .hasStackTraceContaining("unable to find valid certification path");
        assertThatThrownBy(misnamed::ping)
                .hasCauseInstanceOf(SSLHandshakeException.class)
                .hasStackTraceContaining("No subject alternative names matching");
        assertThatThrownBy(anonymous::ping).isInstanceOf(ProcessingException.class);
    }

    @Test
    void aDeclaredPropertyCoversAClientBuiltInCodeWithItsOwnTrust() {
        Clients.Pinging client = QuarkusRestClientBuilder.newBuilder()
                .baseUri(config.getValue("app.built-in-code.url", URI.class))
                .tlsConfiguration(tls.get("trusting").orElseThrow())
                .build(Clients.Secure.class);
        assertThat(client.ping()).isEqualTo("GET " + upstream("tls-port") + " /ping");
        assertTakesAFault(faults.target("custom:built-in-code"), client);
    }

    @Test
    void aRequestFilterSeesTheRealAddressAndMayChangeThePath() {
        Clients.Pinging client = QuarkusRestClientBuilder.newBuilder()
                .baseUri(config.getValue("app.built-in-code.url", URI.class))
                .tlsConfiguration(tls.get("trusting").orElseThrow())
                .register((ClientRequestFilter)
                        request -> request.setUri(URI.create(request.getUri() + "?signed=" + request.getUri())))
                .build(Clients.Secure.class);

        assertThat(client.ping())
                .isEqualTo("GET " + upstream("tls-port") + " /ping?signed=https://" + upstream("tls-port") + "/ping");
        assertTakesAFault(faults.target("custom:built-in-code"), client);
    }

    @Test
    void aDeclaredHostAndPortTakeFaultsOnBytesOnly() throws IOException {
        Target target = faults.target("custom:socket");
        assertThatThrownBy(target::http).hasMessageContaining("doesn't speak HTTP");
        target.closes(Moment.afterBytes(8));
        try (Socket socket = new Socket(
                config.getValue("app.socket.host", String.class), config.getValue("app.socket.port", int.class))) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: x\r\n\r\n".getBytes(UTF_8));
            assertThat(socket.getInputStream()).hasContent("HTTP/1.1");
        }
    }
}
