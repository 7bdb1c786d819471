package dev.aftermath.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Effects;
import dev.aftermath.Faults;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import io.quarkus.rest.client.reactive.Url;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** However the application calls the address of a client that has a sandbox, the vendor hears nothing. */
@QuarkusTest
class SandboxedAddressTest {
    private static final String CHARGE = "{\"ref\":\"7\"}";
    private static final HttpClient JDK = HttpClient.newHttpClient();

    public interface Charging {
        @POST
        @Path("/charges")
        @Consumes("application/json")
        String charge(@Url String url, String charge);
    }

    @RegisterRestClient(configKey = "pay-api")
    public interface Vendor extends Charging {}

    @RegisterRestClient(configKey = "secure-vendor")
    public interface SecureVendor extends Charging {}

    @RegisterRestClient(configKey = "nowhere")
    public interface Nowhere extends Charging {}

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @RestClient
    Vendor vendor;

    @RestClient
    Nowhere nowhere;

    @ConfigProperty(name = "upstream.url")
    String upstream;

    @ConfigProperty(name = "quarkus.rest-client.pay-api.url")
    String url;

    @ConfigProperty(name = "quarkus.rest-client.secure-vendor.url")
    String secureUrl;

    private String realCharges;

    private String countRealCharges() {
        return RestAssured.get(upstream + "/writes?path=/vendor/charges").asString();
    }

    @BeforeEach
    void count() {
        realCharges = countRealCharges();
    }

    @AfterEach
    void theVendorWasNotCharged() {
        assertThat(countRealCharges()).isEqualTo(realCharges);
    }

    private static HttpResponse<String> send(String base) throws IOException, InterruptedException {
        return JDK.send(
                HttpRequest.newBuilder(URI.create(base + "/charges"))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(CHARGE))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static int post(String base) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(base + "/charges").toURL().openConnection();
        try {
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            connection.getOutputStream().write(CHARGE.getBytes(UTF_8));
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    @Test
    void theEnvironmentDeclaresTheSandboxOfAClientWithADash() {
        vendor.charge(null, CHARGE);
        assertThat(effects.of(Vendor.class)).hasSize(1);
    }

    @Test
    void aUrlParameterReachesTheSandbox() {
        vendor.charge(url, CHARGE);
        vendor.charge(url.replace("localhost", "127.0.0.1"), CHARGE);
        assertThat(effects.of(Vendor.class)).hasSize(2);
    }

    @Test
    void aClientWithNoAddressReachesItsSandboxAtAny() {
        nowhere.charge(upstream, CHARGE);
        assertThat(effects.of(Nowhere.class)).hasSize(1);
    }

    @Test
    void clientsBuiltInCodeReachTheSandbox() {
        QuarkusRestClientBuilder.newBuilder()
                .baseUri(URI.create(url))
                .build(Charging.class)
                .charge(null, CHARGE);
        try (Client client = ClientBuilder.newClient()) {
            client.target(url).path("charges").request().post(Entity.json(CHARGE), String.class);
            client.target(secureUrl).path("charges").request().post(Entity.json(CHARGE), String.class);
        }
        assertThat(effects.of(Vendor.class)).hasSize(2);
        assertThat(effects.of(SecureVendor.class)).hasSize(1);
    }

    @Test
    void aClientThatCannotLeaveItsHttpProxyIsRefused() {
        Charging client = QuarkusRestClientBuilder.newBuilder()
                .baseUri(URI.create(url))
                .proxyAddress("localhost", URI.create(upstream).getPort())
                .build(Charging.class);
        assertThatThrownBy(() -> client.charge(null, CHARGE))
                .hasMessageContaining("A sandbox stands in for rest-client:pay-api")
                .hasMessageContaining("HTTP proxy");
    }

    @Test
    void theClientsOfTheJdkReachTheSandbox() throws Exception {
        assertThat(send(url).statusCode()).isEqualTo(201);
        assertThat(post(url)).isEqualTo(201);
        assertThat(effects.of(Vendor.class)).hasSize(2);
    }

    @Test
    void theClientsOfTheJdkDoNotFallBackToTheVendorInAnOutage() {
        faults.target(Vendor.class).unavailable();
        assertThatThrownBy(() -> post(url)).isInstanceOf(ConnectException.class);
        assertThatThrownBy(() -> send(url)).isInstanceOf(IOException.class);
    }

    @Test
    void theClientsOfTheJdkAreRefusedOverTls() {
        String refusal = "A sandbox stands in for rest-client:secure-vendor";
        assertThatThrownBy(() -> send(secureUrl)).hasStackTraceContaining(refusal);
        assertThatThrownBy(() -> post(secureUrl)).hasStackTraceContaining(refusal);
    }

    @Test
    void otherPathsOfTheSameServerAreNotTheSandboxs() throws Exception {
        assertThat(send(url + "s").body()).endsWith(" /vendors/charges " + CHARGE);
        assertThat(vendor.charge(url + "s", CHARGE)).endsWith(" /vendors/charges " + CHARGE);
        assertThat(effects.of(Vendor.class)).isEmpty();
    }
}
