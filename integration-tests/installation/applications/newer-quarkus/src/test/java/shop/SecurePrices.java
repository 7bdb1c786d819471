package shop;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Serves prices over HTTPS, with a certificate that only the client "prices" trusts. */
public class SecurePrices implements QuarkusTestResourceLifecycleManager {
    private static final String PASSWORD = "changeit";
    private static final Path KEYS = Path.of("target", "prices.p12").toAbsolutePath();

    private HttpsServer server;

    @Override
    public Map<String, String> start() {
        try {
            server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.setHttpsConfigurator(new HttpsConfigurator(tls()));
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        server.createContext("/price", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("2499".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        return Map.of(
                "quarkus.rest-client.prices.url", "https://localhost:" + server.getAddress().getPort(),
                "quarkus.rest-client.prices.tls-configuration-name", "prices",
                "quarkus.tls.prices.trust-store.p12.path", KEYS.toString(),
                "quarkus.tls.prices.trust-store.p12.password", PASSWORD);
    }

    private static SSLContext tls() throws Exception {
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool, "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost",
                        "-storepass", PASSWORD, "-keystore", KEYS.toString())
                .start()
                .waitFor();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(KEYS.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    @Override
    public void stop() {
        server.stop(0);
    }
}
