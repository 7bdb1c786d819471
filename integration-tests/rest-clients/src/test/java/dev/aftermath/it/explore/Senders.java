package dev.aftermath.it.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The ways to post to a URL with no REST Client. It is no bean, so it is the code of whoever calls it. */
final class Senders {

    enum Way {
        FRESH_JDK_CLIENT,
        POOLED_JDK_CLIENT,
        URL_CONNECTION,
        VERTX_CLIENT,
        SOCKET
    }

    // One for each host, since the JDK would share a connection between two names of one address.
    private final Map<String, HttpClient> pooled = new ConcurrentHashMap<>();
    private final io.vertx.core.http.HttpClient vertxClient;

    Senders(Vertx vertx) {
        vertxClient = vertx.createHttpClient();
    }

    private static HttpClient jdkClient() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    void post(Way way, String url, String json) {
        URI uri = URI.create(url);
        try {
            switch (way) {
                case FRESH_JDK_CLIENT -> post(jdkClient(), uri, json);
                case POOLED_JDK_CLIENT -> post(pooled.computeIfAbsent(uri.getHost(), host -> jdkClient()), uri, json);
                case URL_CONNECTION -> post((HttpURLConnection) uri.toURL().openConnection(), json);
                case VERTX_CLIENT ->
                    vertxClient
                            .request(new RequestOptions()
                                    .setMethod(HttpMethod.POST)
                                    .setAbsoluteURI(url))
                            .compose(request -> request.send(json).compose(HttpClientResponse::body))
                            .toCompletionStage()
                            .toCompletableFuture()
                            .get(10, TimeUnit.SECONDS);
                case SOCKET -> post(uri, json);
            }
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void post(HttpClient client, URI uri, String json) throws IOException, InterruptedException {
        client.send(
                HttpRequest.newBuilder(uri)
                        .timeout(Duration.ofSeconds(10))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json))
                        .build(),
                HttpResponse.BodyHandlers.discarding());
    }

    private static void post(HttpURLConnection connection, String json) throws IOException {
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.getOutputStream().write(json.getBytes(UTF_8));
        connection.getInputStream().readAllBytes();
    }

    private static void post(URI uri, String json) throws IOException {
        try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
            String head = "POST " + uri.getPath() + " HTTP/1.0\r\nContent-Length: " + json.length();
            socket.getOutputStream().write((head + "\r\n\r\n" + json).getBytes(UTF_8));
            socket.getInputStream().readAllBytes();
        }
    }
}
