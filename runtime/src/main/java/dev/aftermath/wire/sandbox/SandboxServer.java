package dev.aftermath.wire.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Sandbox.Handler;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.Network;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jboss.logging.Logger;

/** One sandbox on a free port of 127.0.0.1. Start and close it from a thread that may block. */
public final class SandboxServer implements AutoCloseable {
    /** Holds the {@code CallRecord.id} that a request's effects are credited to. The proxy adds it. */
    public static final String CALL_HEADER = "X-Aftermath-Call";

    private static final Logger LOG = Logger.getLogger(SandboxServer.class);
    private static final String HOST = "127.0.0.1";
    private static final int MAX_HEAD_BYTES = 64 << 10;
    private static final int MAX_BODY_BYTES = 16 << 20;
    private static final Pattern CALL_ID = Pattern.compile("\\d{1,18}");

    private final WorkerExecutor workers;
    private final Handler sandbox;
    private final boolean mayBlock;
    private final HttpServer server;

    private SandboxServer(Vertx vertx, Handler sandbox, boolean mayBlock) {
        this.mayBlock = mayBlock;
        workers = vertx.createSharedWorkerExecutor(Network.WORKERS);
        this.sandbox = sandbox;
        server = vertx.createHttpServer(new HttpServerOptions()
                .setHandle100ContinueAutomatically(true)
                .setDecompressionSupported(true)
                .setMaxInitialLineLength(MAX_HEAD_BYTES)
                .setMaxHeaderSize(MAX_HEAD_BYTES));
    }

    /** Returns once it listens. A handler that {@code mayBlock} runs on worker threads, and any other on the event loop. */
    public static SandboxServer start(Vertx vertx, Handler sandbox, boolean mayBlock) {
        SandboxServer started = new SandboxServer(vertx, sandbox, mayBlock);
        started.server
                .connectionHandler(connection -> connection.exceptionHandler(SandboxServer::connectionBroke))
                .requestHandler(started::read)
                .listen(0, HOST)
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        return started;
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(HOST, server.actualPort());
    }

    /** Faults cut connections on purpose. */
    private static void connectionBroke(Throwable cause) {
        LOG.debug("A connection to a sandbox broke", cause);
    }

    private void read(HttpServerRequest request) {
        Buffer body = Buffer.buffer();
        HttpServerResponse response = request.response();
        request.exceptionHandler(SandboxServer::connectionBroke);
        request.handler(chunk -> {
            if (response.ended()) {
                return;
            }
            if (body.appendBuffer(chunk).length() > MAX_BODY_BYTES) {
                write(request, Reply.error(413, "A sandbox takes bodies of up to 16 MiB. Send a smaller one."));
            }
        });
        request.endHandler(end -> {
            if (!response.ended()) {
                answer(whole(request, body), request);
            }
        });
    }

    private static Request whole(HttpServerRequest request, Buffer body) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        request.headers().forEach((name, value) -> headers.merge(name, value, (a, b) -> a + ", " + b));
        String call = Objects.requireNonNullElse(headers.remove(CALL_HEADER), "");
        long callId = CALL_ID.matcher(call).matches() ? Long.parseLong(call) : 0;
        return new Request(request.method().name(), request.uri(), headers, body.toString(UTF_8), callId);
    }

    private void answer(Request request, HttpServerRequest exchange) {
        Future<Reply> answered = mayBlock
                ? workers.executeBlocking(() -> sandbox.handle(request), false)
                : Future.succeededFuture(request).map(sandbox::handle);
        answered.map(reply -> write(exchange, reply)).onFailure(cause -> {
            LOG.errorf(cause, "The sandbox failed on %s", Secrets.url(request.toString()));
            write(exchange, Reply.error(500, "The sandbox failed on " + request + ": " + cause));
        });
    }

    private static Future<Void> write(HttpServerRequest request, Reply reply) {
        HttpServerResponse response = request.response();
        response.setStatusCode(reply.status());
        JsonNode body = reply.body();
        if (!body.isMissingNode()) {
            response.putHeader(HttpHeaders.CONTENT_TYPE, "application/json");
        }
        reply.headers().forEach(response::putHeader);
        boolean raw = body.isMissingNode()
                || (body.isTextual()
                        && !response.headers().get(HttpHeaders.CONTENT_TYPE).contains("json"));
        Buffer content = Buffer.buffer(raw ? body.asText() : body.toString());
        if (request.method().equals(HttpMethod.HEAD) && content.length() > 0) {
            return response.putHeader(HttpHeaders.CONTENT_LENGTH, Integer.toString(content.length()))
                    .end();
        }
        return response.end(content);
    }

    @Override
    public void close() {
        server.close().toCompletionStage().toCompletableFuture().join();
        workers.close();
    }
}
