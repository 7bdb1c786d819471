package dev.aftermath.corpus.provider;

import dev.aftermath.corpus.provider.ProviderApi.Product;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The provider as a server on loopback, which keeps its records and idempotency keys for as long as it runs.
 * A known key gets its first reply again, whatever the body. Only the server's event loop touches the state.
 */
public final class ProviderStub implements AutoCloseable {
    private static final List<String> KEY_HEADERS =
            List.of("Idempotency-Key", "X-Idempotency-Key", "PayPal-Request-Id");
    private static final Reply NOT_FOUND = new Reply(404, "{}");

    private record Reply(int status, String body) {}

    private record Key(String method, String path, String value) {}

    private final Map<String, JsonObject> recordsByPath = new HashMap<>();
    private final Map<Key, Reply> replies = new HashMap<>();
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final int port;
    private int lastId;

    public ProviderStub() {
        port = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> serve(request, body)))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    private void serve(HttpServerRequest request, Buffer content) {
        JsonObject body = content.length() == 0 ? new JsonObject() : content.toJsonObject();
        String method = request.method().name();
        String path = request.path();
        String key = KEY_HEADERS.stream()
                .map(request::getHeader)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(body.getString("idempotency_key"));
        Reply reply = key == null
                ? apply(method, path, body)
                : replies.computeIfAbsent(new Key(method, path, key), unknown -> apply(method, path, body));
        request.response()
                .setStatusCode(reply.status())
                .putHeader("Content-Type", "application/json")
                .end(reply.body());
    }

    private Reply apply(String method, String path, JsonObject body) {
        return switch (method) {
            case "GET" ->
                path.startsWith("/products/")
                        ? new Reply(200, Json.encode(Product.BOOK))
                        : found(recordsByPath.get(path));
            case "POST" -> post(path, body);
            case "PUT" -> new Reply(recordsByPath.put(path, body) == null ? 201 : 200, body.encode());
            case "PATCH" -> found(recordsByPath.computeIfPresent(path, (same, stored) -> stored.mergeIn(body)));
            case "DELETE" -> recordsByPath.remove(path) == null ? NOT_FOUND : new Reply(204, "");
            default -> new Reply(405, "{}");
        };
    }

    private Reply post(String path, JsonObject body) {
        if (path.equals("/search")) {
            return new Reply(200, Json.encode(List.of(Product.BOOK)));
        }
        if (path.endsWith("/refund")) {
            return found(recordsByPath.remove(path.substring(0, path.lastIndexOf('/'))));
        }
        lastId++;
        String id = "rec-" + lastId;
        recordsByPath.put(path + "/" + id, body.put("id", id));
        return new Reply(201, body.encode());
    }

    private static Reply found(JsonObject stored) {
        return stored == null ? NOT_FOUND : new Reply(200, stored.encode());
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
