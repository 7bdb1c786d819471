package dev.aftermath.protocol.http2;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.wire.Rig;
import dev.aftermath.wire.Route;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.http.StreamResetException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Vert.x client and server around a proxy. Each test runs by prior knowledge and by upgrade, where its first call is the one that upgrades. */
abstract class Http2Peers {
    static final Vertx VERTX =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));
    static final long INTERNAL_ERROR = 2;

    @RegisterExtension
    final Rig rig = Rig.http();

    final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    final BlockingQueue<HttpServerRequest> unanswered = new LinkedBlockingQueue<>();
    final AtomicInteger clientConnections = new AtomicInteger();
    final boolean upgrade;
    final HttpClient client;
    HttpServer server;
    volatile int port = rig.proxied.proxy().address().getPort();

    Http2Peers(boolean upgrade) {
        this.upgrade = upgrade;
        client = VERTX.httpClientBuilder()
                .with(new HttpClientOptions()
                        .setProtocolVersion(HttpVersion.HTTP_2)
                        .setHttp2ClearTextUpgrade(upgrade)
                        .setHttp2ConnectionWindowSize(1 << 20))
                .withConnectHandler(connection -> {
                    clientConnections.incrementAndGet();
                    connection.exceptionHandler(expected -> {});
                })
                .build();
        listen(new HttpServerOptions());
    }

    void listen(HttpServerOptions options) {
        server = await(VERTX.createHttpServer(options)
                .requestHandler(this::handle)
                .exceptionHandler(expected -> {})
                .listen(0, "127.0.0.1"));
        rig.proxied.proxy().upstream(Route.to("127.0.0.1", server.actualPort()));
    }

    private void handle(HttpServerRequest request) {
        HttpServerResponse response = request.response();
        switch (request.path()) {
            case "/manual" -> unanswered.add(request);
            case "/events" -> {
                response.putHeader("content-type", "text/event-stream");
                IntStream.rangeClosed(1, 3).forEach(n -> response.write("data: " + n + "\n\n"));
                response.end();
            }
            case "/about" ->
                response.putTrailer("checksum", "7")
                        .end(request.version() + " " + request.authority() + " " + request.getHeader("upgrade"));
            default ->
                request.body().onSuccess(body -> {
                    received.add(request.path());
                    response.end(body);
                });
        }
    }

    @AfterEach
    void stop() {
        await(client.close());
        await(server.close());
    }

    static <T> T await(Future<T> result) {
        return result.toCompletionStage()
                .toCompletableFuture()
                .orTimeout(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    static <T> T next(BlockingQueue<T> queue) throws InterruptedException {
        return requireNonNull(queue.poll(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }

    /** Runs on the event loop, where no event can come before its handler is set. */
    <T> Future<T> call(String path, Function<HttpClientRequest, Future<T>> exchange) {
        return Future.future(result ->
                VERTX.runOnContext(now -> client.request(HttpMethod.POST, port, "127.0.0.1", path)
                        .compose(request -> exchange.apply(request.exceptionHandler(result::tryFail)))
                        .onComplete(result::tryComplete, result::tryFail)));
    }

    Future<String> post(String path, String body) {
        return call(
                path,
                request -> request.send(body)
                        .compose(response -> response.body().map(reply -> response.statusCode() + " " + reply)));
    }

    @SuppressWarnings("JdkObsolete") // The event loop writes it, and the test reads it.
    Future<Void> stream(String path, StringBuffer into) {
        return call(
                path,
                request -> request.send()
                        .compose(response -> response.handler(into::append).end()));
    }

    static void assertReset(Future<?> call, long code) {
        assertThatThrownBy(() -> await(call))
                .cause()
                .isInstanceOfSatisfying(
                        StreamResetException.class,
                        reset -> assertThat(reset.getCode()).isEqualTo(code));
    }

    void assertOthersSpared() {
        assertThat(await(post("/other", "fine"))).isEqualTo("200 fine");
        assertThat(clientConnections).hasValue(1);
    }
}
