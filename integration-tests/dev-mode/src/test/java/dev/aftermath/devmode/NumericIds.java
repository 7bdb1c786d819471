package dev.aftermath.devmode;

import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Quarkus 3.33's Dev MCP reads a request's id as a number, and the Java SDK sends strings. This swaps them on the way. */
final class NumericIds implements McpClientTransport {

    private final McpClientTransport transport;
    private final AtomicInteger last = new AtomicInteger();
    private final Map<Integer, Object> originals = new ConcurrentHashMap<>();

    NumericIds(McpClientTransport transport) {
        this.transport = transport;
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        if (message instanceof JSONRPCRequest request) {
            int id = last.incrementAndGet();
            originals.put(id, request.id());
            return transport.sendMessage(new JSONRPCRequest(request.jsonrpc(), request.method(), id, request.params()));
        }
        return transport.sendMessage(message);
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        return transport.connect(incoming ->
                handler.apply(incoming.map(message -> message instanceof JSONRPCResponse response
                        ? new JSONRPCResponse(
                                response.jsonrpc(),
                                originals.remove(((Number) response.id()).intValue()),
                                response.result(),
                                response.error())
                        : message)));
    }

    @Override
    public Mono<Void> closeGracefully() {
        return transport.closeGracefully();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return transport.unmarshalFrom(data, type);
    }

    @Override
    public List<String> protocolVersions() {
        return transport.protocolVersions();
    }
}
