package dev.aftermath.devmode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.QuarkusDevModeTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jboss.shrinkwrap.api.asset.StringAsset;

/** {@link Shop} in dev mode, with Dev MCP on. That switch is a file in the user's home, so the tests get a home of their own. */
final class DevApp {

    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final String url;
    final QuarkusDevModeTest devMode;

    DevApp(Class<?>... more) {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            moveHome();
            url = "http://localhost:" + free.getLocalPort();
            String properties = """
                    quarkus.devservices.enabled=false
                    quarkus.console.enabled=false
                    # With it, Dev UI asks an extension registry on the internet whenever it is opened.
                    quarkus.dev-ui.allow-extension-management=false
                    quarkus.log.category."io.quarkus.devui.runtime.jsonrpc".level=OFF
                    quarkus.log.category."io.quarkus.vertx.http.runtime.QuarkusErrorHandler".level=OFF
                    quarkus.datasource.db-kind=sqlite
                    quarkus.datasource.jdbc.url=jdbc:sqlite:target/shop.db
                    quarkus.datasource.jdbc.acquisition-timeout=30s
                    quarkus.aftermath.agent-lease=8s
                    quarkus.aftermath.sandboxes.payments.charges.path=/charges
                    quarkus.aftermath.sandboxes.payments.charges.identity=orderId
                    quarkus.rest-client.stock.url=http://clerk:s3cret@127.0.0.1:1/v1
                    # 127.0.0.1 as one number, which is another host by its name.
                    quarkus.rest-client.vendor.url=http://2130706433:${quarkus.http.port}/vendor
                    quarkus.rest-client.vendor.read-timeout=5000
                    ledger.address=127.0.0.1:1
                    quarkus.aftermath.targets.ledger.property=ledger.address
                    quarkus.aftermath.targets.ledger.protocol=tcp
                    quarkus.rest-client.stock.read-timeout=500
                    dev.aftermath.devmode.Shop$Payments$$CDIWrapper/charge/Retry/maxRetries=1
                    quarkus.http.port=""" + free.getLocalPort();
            devMode = new QuarkusDevModeTest()
                    .withApplicationRoot(jar -> jar.addClass(Shop.class)
                            .addClasses(more)
                            .addAsResource(new StringAsset(properties), "application.properties"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void moveHome() throws IOException {
        Path settings = Path.of(System.getProperty("user.home"), ".m2", "settings.xml");
        if (Files.exists(settings)) {
            System.setProperty("maven.settings", settings.toString());
        }
        Path home = Path.of("target", "home").toAbsolutePath();
        Files.writeString(
                Files.createDirectories(home.resolve(".quarkus")).resolve("dev-mcp.properties"), "enabled=true\n");
        System.setProperty("user.home", home.toString());
    }

    HttpResponse<String> send(String method, String path) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    int proxyPort(String target) throws IOException, InterruptedException {
        return Integer.parseInt(send("GET", "/proxies/" + target).body());
    }

    /** Sends many HTTP requests straight to a target's proxy, a hundred at a time, and waits for their replies. */
    void flood(String target, int count, IntFunction<String> request) throws IOException, InterruptedException {
        try (Socket socket = new Socket("127.0.0.1", proxyPort(target))) {
            Scanner replies = new Scanner(socket.getInputStream(), UTF_8);
            for (int sent = 0; sent < count; sent += 100) {
                List<String> batch = IntStream.range(sent, Math.min(count, sent + 100))
                        .mapToObj(request)
                        .toList();
                socket.getOutputStream().write(String.join("", batch).getBytes(UTF_8));
                batch.forEach(each ->
                        assertThat(replies.findWithinHorizon("HTTP/1\\.1 ", 0)).isNotNull());
            }
        }
    }

    /** Sends a target's proxy something that is no HTTP, and waits for the end of that connection. */
    void garble(String target) throws IOException, InterruptedException {
        try (Socket socket = new Socket("127.0.0.1", proxyPort(target))) {
            socket.getOutputStream().write("POST /charges HTTP/1.1\r\nContent-Length: many\r\n\r\n".getBytes(UTF_8));
            socket.shutdownOutput();
            socket.getInputStream().readAllBytes();
        }
    }

    /** Calls a Dev UI method, as the user's own clicks do. */
    void asUser(String method, String parameters) {
        CompletableFuture<String> reply = new CompletableFuture<>();
        WebSocket socket = HTTP.newWebSocketBuilder()
                .buildAsync(URI.create(url.replace("http", "ws") + "/q/dev-ui/json-rpc-ws"), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
                        reply.complete(text.toString());
                        return null;
                    }
                })
                .join();
        socket.sendText(
                "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + method + "\",\"params\":" + parameters + "}", true);
        assertThat(reply.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join())
                .doesNotContain("\"error\"");
        socket.abort();
    }
}
