package dev.aftermath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Faults;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Strikes;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.Proxy;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import io.quarkus.rest.client.reactive.Url;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import java.io.IOException;
import java.net.ConnectException;
import java.net.CookieManager;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javax.net.ssl.SSLHandshakeException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

/** Every Quarkus REST client takes faults, however it is built, and sees the real address. */
@QuarkusTest
class EveryClientTest {
    @RegisterRestClient(configKey = "roaming")
    public interface Roaming {
        @GET
        @Path("/ping")
        String ping(@Url String url);

        @GET
        @Path("/redirect")
        String follow(@Url String url, @QueryParam("to") String location);
    }

    public interface Unregistered {
        @GET
        @Path("/ping")
        String ping();

        @GET
        @Path("/session")
        String session();
    }

    private static final class Cookies implements ClientRequestFilter, ClientResponseFilter {
        private final CookieManager jar = new CookieManager();
        private final List<URI> seen = new ArrayList<>();

        @Override
        public void filter(ClientRequestContext request) throws IOException {
            seen.add(request.getUri());
            jar.get(request.getUri(), Map.of())
                    .forEach((name, values) ->
                            values.forEach(value -> request.getHeaders().add(name, value)));
        }

        @Override
        public void filter(ClientRequestContext request, ClientResponseContext response) throws IOException {
            seen.add(request.getUri());
            jar.put(request.getUri(), response.getHeaders());
        }
    }

    @Inject
    Faults faults;

    @Inject
    TlsConfigurationRegistry tls;

    @RestClient
    Roaming roaming;

    @ConfigProperty(name = "upstream.url")
    String upstream;

    @ConfigProperty(name = "upstream.tls-port")
    int tlsPort;

    @ConfigProperty(name = "app.built-in-code.url")
    URI declared;

    @ConfigProperty(name = "app.plain.url")
    URI declaredPlain;

    private String secure() {
        return "https://localhost:" + tlsPort;
    }

    private String authority() {
        return URI.create(upstream).getAuthority();
    }

    private QuarkusRestClientBuilder trusting(URI base) {
        return QuarkusRestClientBuilder.newBuilder()
                .baseUri(base)
                .tlsConfiguration(tls.get("trusting").orElseThrow());
    }

    @Test
    void aUrlParameterTakesTheFaultsOfItsClient() {
        faults.target(Roaming::ping).forFirst(1).http().respondsWith(418);
        assertThatThrownBy(() -> roaming.ping(secure())).hasMessageContaining("418");
        assertThat(roaming.ping(secure())).isEqualTo("GET localhost:" + tlsPort + " /ping");
        assertThat(roaming.ping(null)).isEqualTo("GET " + authority() + " /roaming/ping");
        assertThat(faults.target(Roaming::ping).traffic().count()).isEqualTo(3);
    }

    @Test
    void anAbsoluteRedirectIsRecordedAndTakesFaults() {
        assertThat(roaming.follow(null, secure() + "/ping")).endsWith(" /ping");
        assertThat(faults.target(Roaming.class).traffic().calls())
                .extracting(Call::operation)
                .containsExactly("GET /redirect", "GET /ping");
        faults.target(Roaming::ping).http().respondsWith(418);
        assertThatThrownBy(() -> roaming.follow(null, upstream + "/ping")).hasMessageContaining("418");
    }

    @Test
    void aRelativeRedirectKeepsTls() {
        assertThat(roaming.follow(secure(), "/ping")).isEqualTo("GET localhost:" + tlsPort + " /ping");
        assertThat(faults.target(Roaming.class).traffic().count()).isEqualTo(2);
    }

    @Test
    void anInterfaceThatIsNotRegisteredIsATargetBeforeItsClientIsBuilt() {
        faults.target(Unregistered::ping).forFirst(1).http().respondsWith(418);
        Unregistered client = QuarkusRestClientBuilder.newBuilder()
                .baseUri(URI.create(upstream))
                .build(Unregistered.class);
        assertThatThrownBy(client::ping).hasMessageContaining("418");
        assertThat(client.ping()).isEqualTo("GET " + authority() + " /ping");
        assertThat(faults.target("rest-client:" + Unregistered.class.getName())
                        .traffic()
                        .count())
                .isEqualTo(2);
    }

    @Test
    void clientsOfOneTargetKeepTheirOwnTrust() {
        Unregistered untrusting = QuarkusRestClientBuilder.newBuilder()
                .baseUri(URI.create(secure()))
                .build(Unregistered.class);
        Unregistered trusting = trusting(URI.create(secure())).build(Unregistered.class);
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(untrusting::ping).hasCauseInstanceOf(SSLHandshakeException.class);
            assertThat(trusting.ping()).endsWith(" /ping");
        }
        assertThat(faults.target(Unregistered.class).traffic().count()).isEqualTo(4);
    }

    @Test
    void clientsThatAreBuiltForEachCallShareABoundedNumberOfPorts() {
        for (int timeout = 20; timeout < 60; timeout++) {
            try (Client client = ClientBuilder.newBuilder()
                    .connectTimeout(timeout, TimeUnit.SECONDS)
                    .build()) {
                assertThat(client.target(upstream + "/ping").request().get(String.class))
                        .endsWith(" /ping");
            }
        }
        Proxy proxy = Targets.current().named("http:" + authority()).get(0).proxy();
        assertThat(IntStream.range(0, 1 << 16).filter(proxy::owns)).hasSize(33);
    }

    @Test
    void aListenerHearsOfATargetBeforeItsFirstCall() {
        String server = authority().replace("localhost", "127.0.0.1");
        List<String> heard = new ArrayList<>();
        Runnable stop = Targets.current().onAdded(target -> {
            heard.add(target.name() + " at " + target.proxy().route().authority());
            target.apply(Fault.parse("responds-with:418"), new Strikes());
        });
        try (Client client = ClientBuilder.newClient()) {
            assertThat(client.target("http://" + server).request().get().getStatus())
                    .isEqualTo(418);
        } finally {
            stop.run();
            Targets.current()
                    .named("http:" + server)
                    .forEach(target -> target.injector().armed().forEach(ArmedFault::end));
        }
        faults.target("https:" + server);
        assertThat(heard).containsExactly("http:" + server + " at " + server);
    }

    @Test
    void aClientWithNoInterfaceTakesTheFaultsOfTheTargetWithThatAddress() {
        faults.target(Roaming::ping).http().respondsWith(418);
        try (Client client = ClientBuilder.newClient()) {
            assertThat(client.target(upstream + "/roaming/ping").request().get().getStatus())
                    .isEqualTo(418);
        }
    }

    @Test
    void anyOtherAddressIsATargetOfItsOwn() {
        try (Client client = ClientBuilder.newClient()) {
            try (ActiveFault outage = faults.target("http:" + authority()).unavailable()) {
                assertThatThrownBy(() ->
                                client.target(upstream + "/ping").request().get())
                        .hasCauseInstanceOf(ConnectException.class)
                        .hasMessageEndingWith("Connection refused: " + authority());
            }
            assertThat(client.target(upstream + "/ping").request().get(String.class))
                    .isEqualTo("GET " + authority() + " /ping");
        }
        assertThat(faults.target("http:" + authority()).traffic().count()).isEqualTo(2);
    }

    @Test
    void aClientWithAnHttpProxyStillGoesThroughIt() {
        int echo = URI.create(upstream).getPort();
        assertThat(trusting(URI.create("http://localhost:1"))
                        .proxyAddress("localhost", echo)
                        .build(Unregistered.class)
                        .ping())
                .isEqualTo("GET localhost:1 http://localhost:1/ping");
        // A declared address leads to its target's proxy, and never past a sandbox behind that.
        assertThat(trusting(declared)
                        .proxyAddress("localhost", echo)
                        .build(Unregistered.class)
                        .ping())
                .endsWith(" " + declared + "/ping");
    }

    @Test
    void theTestsOwnCallToTheApplicationIsNoTargets() {
        try (Client client = ClientBuilder.newClient()) {
            assertThat(client.target("http://localhost:" + RestAssured.port + "/ping")
                            .request()
                            .get(String.class))
                    .isEqualTo("pong");
        }
        assertThat(faults.all().traffic().count()).isZero();
    }

    @Test
    void filtersKeepASessionAtTheRealAddress() {
        Cookies cookies = new Cookies();
        Unregistered client = trusting(declared).register(cookies).build(Unregistered.class);
        client.session();
        assertThat(client.session()).isEqualTo("session=7");
        assertThat(cookies.seen).hasSize(4).containsOnly(URI.create(secure() + "/session"));
    }

    @Test
    void theFiltersOfAClientWithNoInterfaceSeeTheRealAddress() {
        Cookies cookies = new Cookies();
        try (Client client = ClientBuilder.newClient().register(cookies)) {
            client.target(declaredPlain).path("session").request().get(String.class);
        }
        assertThat(cookies.seen).hasSize(2).containsOnly(URI.create(upstream + "/session"));
    }

    @Test
    void aTimeOutNamesTheRealAddress() {
        Unregistered client =
                trusting(declared).readTimeout(300, TimeUnit.MILLISECONDS).build(Unregistered.class);
        try (ActiveFault hang = faults.target("custom:built-in-code").hangs()) {
            // On a busy machine the time may be up before the request is written.
            do {
                assertThatThrownBy(client::ping)
                        .hasCauseInstanceOf(TimeoutException.class)
                        .hasMessageEndingWith(" localhost:" + tlsPort);
            } while (hang.strikes() == 0);
        }
    }
}
