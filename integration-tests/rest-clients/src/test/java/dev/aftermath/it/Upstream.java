package dev.aftermath.it;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.vertx.core.Vertx;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PfxOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A real server in plain text, TLS and mutual TLS. It echoes each request, and counts writes by path. */
public class Upstream implements QuarkusTestResourceLifecycleManager {

    private final Map<String, Integer> writes = new ConcurrentHashMap<>();
    private final List<Closeable> clog = new ArrayList<>();
    private Vertx vertx;

    @Override
    public Map<String, String> start() {
        vertx = Vertx.vertx();
        String keyStore = keyStore();
        PfxOptions keys = new PfxOptions().setPath(keyStore).setPassword("changeit");
        HttpServerOptions tls = new HttpServerOptions().setSsl(true).setKeyCertOptions(keys);
        String port = listen(new HttpServerOptions());
        return Map.of(
                "upstream.clogged-port",
                cloggedPort(),
                "upstream.port",
                port,
                "upstream.url",
                "http://localhost:" + port,
                "upstream.closed-port",
                "1",
                "upstream.key-store",
                keyStore,
                "upstream.tls-port",
                listen(tls),
                "upstream.alpn-port",
                listen(new HttpServerOptions(tls).setUseAlpn(true)),
                "upstream.mutual-tls-port",
                listen(new HttpServerOptions(tls).setTrustOptions(keys).setClientAuth(ClientAuth.REQUIRED)),
                "quarkus.rest-client.inventory.url",
                "http://localhost:" + port + "/v1/");
    }

    /** Linux lets a connect time out where the accept queue is full, and a backlog of 1 holds two connections. */
    private String cloggedPort() {
        try {
            ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            clog.add(listener);
            for (int i = 0; i < 2; i++) {
                SocketChannel waiting = SocketChannel.open();
                clog.add(waiting);
                waiting.configureBlocking(false);
                waiting.connect(listener.getLocalSocketAddress());
            }
            return String.valueOf(listener.getLocalPort());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String keyStore() {
        Path file = Path.of("target", "upstream.p12").toAbsolutePath();
        try {
            Files.deleteIfExists(file);
            String keytool =
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
            new ProcessBuilder(
                            keytool,
                            "-genkeypair",
                            "-keyalg",
                            "EC",
                            "-dname",
                            "CN=localhost",
                            "-ext",
                            "SAN=dns:localhost",
                            "-storepass",
                            "changeit",
                            "-keystore",
                            file.toString())
                    .start()
                    .waitFor();
            return file.toString();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private String listen(HttpServerOptions options) {
        return String.valueOf(vertx.createHttpServer(options)
                .requestHandler(this::handle)
                .exceptionHandler(refused -> {})
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort());
    }

    private void handle(HttpServerRequest request) {
        if (request.path().equals("/writes")) {
            request.response().end(String.valueOf(writes.getOrDefault(request.getParam("path"), 0)));
        } else if (request.path().endsWith("/redirect")) {
            request.response()
                    .setStatusCode(302)
                    .putHeader("Location", request.getParam("to"))
                    .end();
        } else if (request.path().endsWith("/session")) {
            request.response().putHeader("Set-Cookie", "session=7").end(String.valueOf(request.getHeader("Cookie")));
        } else if (request.path().equals("/chat")) {
            request.toWebSocket().onSuccess(socket -> socket.textMessageHandler(socket::writeTextMessage));
        } else if (request.path().equals("/version")) {
            request.response().end(request.version() + " " + request.absoluteURI());
        } else if (request.path().endsWith("/events")) {
            request.response().setChunked(true).putHeader("Content-Type", "text/event-stream");
            IntStream.rangeClosed(1, 5).forEach(n -> request.response().write("data: " + n + "\n\n"));
            request.response().end();
        } else {
            request.body().onSuccess(body -> {
                writes.merge(request.path(), request.method().name().equals("POST") ? 1 : 0, Integer::sum);
                request.response()
                        .end((request.method() + " " + request.getHeader("Host") + " " + request.uri() + " " + body)
                                .strip());
            });
        }
    }

    @Override
    public void stop() {
        for (Closeable socket : clog) {
            try {
                socket.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
