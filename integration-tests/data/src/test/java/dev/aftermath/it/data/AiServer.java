package dev.aftermath.it.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.stream.Stream;

/** Answers in the shape of OpenAI's and Ollama's chats, of a Chroma collection, and of an MCP server with one resource. */
final class AiServer implements AutoCloseable {
    private static final String JSON = "application/json";

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    AiServer() throws IOException {
        server.createContext("/v1/chat/completions", AiServer::chat);
        server.createContext("/mcp", AiServer::mcp);
        server.createContext(
                "/api/chat",
                exchange -> send(
                        exchange,
                        JSON,
                        "{'model':'local','message':{'role':'assistant','content':'hello'},'done':true,'done_reason':'stop','prompt_eval_count':1,'eval_count':1}"));
        server.createContext(
                "/api/v1/collections",
                exchange -> send(
                        exchange,
                        JSON,
                        exchange.getRequestURI().getPath().endsWith("/add") ? "true" : "{'id':'1','name':'default'}"));
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static void chat(HttpExchange exchange) throws IOException {
        if (new ObjectMapper()
                .readTree(exchange.getRequestBody())
                .path("stream")
                .asBoolean()) {
            send(
                    exchange,
                    "text/event-stream",
                    Stream.of("one", "two", "three")
                                    .map(word -> "data: {'id':'1','choices':[{'index':0,'delta':{'content':'" + word
                                            + "'}}]}\n\n")
                                    .collect(joining())
                            + "data: [DONE]\n\n");
        } else {
            send(
                    exchange,
                    JSON,
                    "{'id':'1','choices':[{'index':0,'finish_reason':'stop','message':{'role':'assistant','content':'hello'}}]}");
        }
    }

    private static void mcp(HttpExchange exchange) throws IOException {
        JsonNode request = new ObjectMapper().readTree(exchange.getRequestBody());
        String result = switch (request.path("method").asText()) {
            case "initialize" ->
                "{'protocolVersion':'2025-03-26','capabilities':{'tools':{}},'serverInfo':{'name':'stock','version':'1'}}";
            case "resources/read" -> "{'contents':[{'uri':'stock:7','text':'in stock'}]}";
            case "tools/list" -> "{'tools':[]}";
            default -> "{}";
        };
        if (request.has("id")) {
            send(exchange, JSON, "{'jsonrpc':'2.0','id':" + request.get("id") + ",'result':" + result + "}");
        } else {
            exchange.sendResponseHeaders(202, -1);
            exchange.close();
        }
    }

    private static void send(HttpExchange exchange, String type, String body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
