package dev.aftermath.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The proxy trusts the upstreams that its client would, and no others. The server's certificate is for localhost. */
class TlsTest {
    private static final String PASSWORD = "changeit";
    private static final Vertx VERTX = Vertx.vertx();

    private static PfxOptions keys;
    private static Path revocations;
    private static int port;

    @RegisterExtension
    final Rig rig = Rig.http();

    @BeforeAll
    static void listen(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        keytool(store, "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost");
        X509Certificate certificate = (X509Certificate)
                KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()).getCertificate("mykey");
        revocations = folder.resolve("revoked.crl");
        keytool(store, "-gencrl", "-id", certificate.getSerialNumber().toString(), "-file", revocations.toString());
        keys = new PfxOptions().setPath(store.toString()).setPassword(PASSWORD);
        port = VERTX.createNetServer(new NetServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(keys)
                        .setEnabledSecureTransportProtocols(Set.of("TLSv1.3")))
                .connectHandler(socket -> socket.handler(request -> socket.write(Rig.OK)))
                .exceptionHandler(refused -> {})
                .listen(0, Network.LOOPBACK)
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    private static void keytool(Path store, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(
                0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-storepass", PASSWORD, "-keystore", store.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    @AfterAll
    static void stop() {
        VERTX.close();
    }

    private static HttpClientOptions trusting() {
        return new HttpClientOptions().setTrustOptions(keys);
    }

    private Rig.Peer call(String host, HttpClientOptions options) throws IOException {
        rig.proxied.proxy().upstream(new Route(host, port, host, new Tls(options), false, 30_000));
        return rig.client().send(Rig.GET);
    }

    private void assertRefused(String host, HttpClientOptions options, String why) throws IOException {
        call(host, options).expectReset();
        assertThat(rig.proxied.upstreamProblem().orElseThrow()).contains(why);
    }

    @Test
    void theIssuerMustBeTrusted() throws IOException {
        call("localhost", trusting()).expect(Rig.OK);
        call("localhost", trusting().setForceSni(true)).expect(Rig.OK);
        call("localhost", new HttpClientOptions().setTrustAll(true)).expect(Rig.OK);
        assertRefused("localhost", new HttpClientOptions(), "PKIX");
    }

    @Test
    void theNameIsCheckedUnlessTheClientSaysNotTo() throws IOException {
        call(Network.LOOPBACK, trusting().setVerifyHost(false)).expect(Rig.OK);
        assertRefused(Network.LOOPBACK, trusting(), "No subject alternative names");
        assertRefused(Network.LOOPBACK, new HttpClientOptions().setTrustAll(true), "No subject alternative names");
    }

    @Test
    void aRevokedCertificateIsRefused() throws IOException {
        assertRefused("localhost", trusting().addCrlPath(revocations.toString()), "revoked");
    }

    @Test
    void onlyTheClientsVersionsAreOffered() throws IOException {
        assertRefused(
                "localhost", trusting().setEnabledSecureTransportProtocols(Set.of("TLSv1.2")), "protocol_version");
    }
}
