package dev.aftermath.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.aftermath.it.shop.GreeterGrpc;
import dev.aftermath.it.shop.Text;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two instances of an HTTP service and of a gRPC one, for Stork to find. Each answers with its name. */
public class Instances implements QuarkusTestResourceLifecycleManager {
    private final List<Runnable> stops = new ArrayList<>();

    @Override
    public Map<String, String> start() {
        Map<String, String> ports = new HashMap<>();
        try {
            for (String name : List.of("east", "west")) {
                ports.put(name + ".port", Integer.toString(http(name)));
                ports.put(name + ".grpc-port", Integer.toString(grpc(name)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ports;
    }

    private int http(String name) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write((name + " " + exchange.getRequestHeaders().getFirst("Host") + exchange.getRequestURI())
                                .getBytes(UTF_8));
            }
        });
        server.start();
        stops.add(() -> server.stop(0));
        return server.getAddress().getPort();
    }

    private int grpc(String name) throws IOException {
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
                .addService(ServerServiceDefinition.builder(GreeterGrpc.SERVICE_NAME)
                        .addMethod(
                                GreeterGrpc.getSayHelloMethod(),
                                ServerCalls.<Text, Text>asyncUnaryCall((request, reply) -> {
                                    reply.onNext(
                                            Text.newBuilder().setValue(name).build());
                                    reply.onCompleted();
                                }))
                        .build())
                .build()
                .start();
        stops.add(server::shutdownNow);
        return server.getPort();
    }

    @Override
    public void stop() {
        stops.forEach(Runnable::run);
    }
}
