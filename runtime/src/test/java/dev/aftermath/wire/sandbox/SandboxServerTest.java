package dev.aftermath.wire.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Sandbox;
import dev.aftermath.Sandbox.Reply;
import io.vertx.core.Vertx;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SandboxServerTest {
    private static final Vertx VERTX = Vertx.vertx();
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AfterAll
    static void stop() {
        VERTX.close();
    }

    private static HttpResponse<String> post(Sandbox.Handler sandbox, String body) throws Exception {
        return send("POST", sandbox, body);
    }

    private static HttpResponse<String> send(String method, Sandbox.Handler sandbox, String body) throws Exception {
        try (SandboxServer server = SandboxServer.start(VERTX, sandbox, true)) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + server.address().getPort() + "/a?b=c"))
                    .header(SandboxServer.CALL_HEADER, "42")
                    .header("X-Tag", "1")
                    .header("x-tag", "2")
                    .timeout(Duration.ofSeconds(60))
                    .method(method, HttpRequest.BodyPublishers.ofString(body))
                    .build();
            return CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
        }
    }

    @Test
    void carriesTheRequestInAndTheReplyOut() throws Exception {
        HttpResponse<String> response = post(
                request -> Reply.of(
                                201,
                                List.of(
                                        request.uri(),
                                        request.callId(),
                                        request.headers().get("X-TAG"),
                                        request.headers().containsKey(SandboxServer.CALL_HEADER),
                                        request.body()))
                        .header("Location", "/a/1"),
                "Zoë");

        assertThat(response.statusCode()).isEqualTo(201);
        assertThat(response.body()).isEqualTo("[\"/a?b=c\",42,\"1, 2\",false,\"Zoë\"]");
        assertThat(response.headers().map())
                .containsEntry("location", List.of("/a/1"))
                .containsEntry("content-type", List.of("application/json"));
    }

    @Test
    void aTextGoesAsItIsAndHeadGivesOnlyItsLength() throws Exception {
        Sandbox.Handler sandbox = request -> Reply.of(200, "Zoë").header("Content-Type", "text/plain; charset=utf-8");

        assertThat(send("GET", sandbox, "").body()).isEqualTo("Zoë");
        HttpResponse<String> head = send("HEAD", sandbox, "");
        assertThat(head.body()).isEmpty();
        assertThat(head.headers().firstValue("Content-Length")).contains("4");
    }

    @Test
    void aSandboxThatThrowsAnswers500WithTheCause() throws Exception {
        HttpResponse<String> response = post(
                request -> {
                    throw new IllegalStateException("broken on purpose");
                },
                "");

        assertThat(response.statusCode()).isEqualTo(500);
        assertThat(response.body())
                .contains("The sandbox failed on POST /a: java.lang.IllegalStateException: broken on purpose");
    }

    @Test
    void aBodyPastTheLimitIsRefused() throws Exception {
        assertThat(post(request -> Reply.of(204), "x".repeat(16 << 20)).statusCode())
                .isEqualTo(204);
        assertThat(post(request -> Reply.of(204), "x".repeat((16 << 20) + 1)).body())
                .contains("A sandbox takes bodies of up to 16 MiB.");
    }
}
