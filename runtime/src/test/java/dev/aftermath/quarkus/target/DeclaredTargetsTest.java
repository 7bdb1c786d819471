package dev.aftermath.quarkus.target;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.fault.Lifecycle;
import dev.aftermath.fault.Selection;
import dev.aftermath.wire.Rig;
import io.smallrye.config.ConfigValue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredTargetsTest {
    private static final String STORE_PASSWORD = "changeit";

    private record Declared(String property, Optional<String> portProperty, String protocol)
            implements AftermathConfig.DeclaredTarget {}

    private static SSLContext trustingItself(Path store) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-storepass",
                        STORE_PASSWORD,
                        "-keystore",
                        store.toString())
                .start()
                .waitFor();
        KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(keys, STORE_PASSWORD.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return context;
    }

    private static void pass(Socket from, String line, Socket to) throws IOException {
        from.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
        expect(to, line);
    }

    private static void expect(Socket at, String line) throws IOException {
        at.setSoTimeout((int) Rig.PATIENCE.toMillis());
        assertThat(at.getInputStream().readNBytes(line.length() + 2))
                .asString(UTF_8)
                .isEqualTo(line + "\r\n");
    }

    private static Optional<String> rewritten(Targets targets, String address) {
        DeclaredTargets.add(targets, "queue", new Declared("queue.url", Optional.empty(), "tcp"));
        return targets.rewriter("queue.url")
                .rewrite(name -> ConfigValue.builder().withValue(address).build());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:1",
                "amqp://u:p%40@localhost:1/vhost?a=b",
                "u:p@127.0.0.1:1",
                "jdbc:x://localhost:1;a=b"
            })
    void onlyThePortChanges(String address) {
        try (Targets targets = new Targets()) {
            assertThat(rewritten(targets, address + " "))
                    .contains(address.replace(
                            ":1",
                            ":"
                                    + targets.named("custom:queue")
                                            .get(0)
                                            .proxy()
                                            .address()
                                            .getPort()));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u:hunter2@localhost",
                "amqp://u:hunter2@localhost/",
                "localhost:1,localhost:2",
                "localhost:99999"
            })
    void anAddressWithoutOneServerIsLeftAloneAndNotShown(String address) {
        try (Targets targets = new Targets()) {
            assertThat(rewritten(targets, address)).isEmpty();
            assertThatThrownBy(() -> targets.reach("custom:queue"))
                    .hasMessage(
                            "custom:queue has no proxy: queue.url doesn't name one host and its port. Write the port out, or set port-property.");
        }
    }

    @Test
    void callsAreFaultedUpToStartTlsAndBytesAfterIt(@TempDir Path folder) throws Exception {
        SSLContext tls = trustingItself(folder.resolve("keys.p12"));
        try (Targets targets = new Targets();
                ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            DeclaredTargets.add(targets, "mail", new Declared("mail.host", Optional.of("mail.port"), "SMTP"));
            Map<String, String> real = Map.of("mail.host", "127.0.0.1", "mail.port", "" + listener.getLocalPort());
            UnaryOperator<String> config = property -> targets.rewriter(property)
                    .rewrite(name ->
                            ConfigValue.builder().withValue(real.get(name)).build())
                    .orElseThrow();
            Selection mail =
                    new Selection(new Lifecycle(() -> {}), "custom:mail", List.copyOf(targets.named("custom:mail")));

            try (Socket client = new Socket(config.apply("mail.host"), Integer.parseInt(config.apply("mail.port")));
                    Socket server = listener.accept()) {
                pass(server, "220 ready", client);
                mail.calls("STARTTLS").forFirst(1).failsWith("454 TLS not available");
                client.getOutputStream().write("STARTTLS\r\n".getBytes(UTF_8));
                expect(client, "454 TLS not available");
                pass(client, "STARTTLS", server);
                pass(server, "220 go ahead", client);

                SSLSocket secureClient =
                        (SSLSocket) tls.getSocketFactory().createSocket(client, "localhost", client.getPort(), true);
                SSLSocket secureServer = (SSLSocket) tls.getSocketFactory().createSocket(server, null, true);
                FutureTask<Void> accepted = new FutureTask<>(() -> {
                    secureServer.startHandshake();
                    return null;
                });
                new Thread(accepted).start();
                secureClient.startHandshake();
                accepted.get();
                pass(secureClient, "AUTH PLAIN hunter2", secureServer);
                pass(secureServer, "235 ok", secureClient);

                assertThat(targets.recorder().history().calls())
                        .extracting(call -> call + call.body())
                        .containsExactly("STARTTLS -> 454", "STARTTLS -> 220", "CONNECTION -> no reply");
                assertThatThrownBy(mail.calls("DATA")::losesReply).hasMessageContaining("its session is encrypted");
                mail.diesMidRequest();
                assertThatThrownBy(() -> pass(secureClient, "NOOP", secureClient))
                        .hasMessageContaining("Connection reset");
            }
        }
    }
}
