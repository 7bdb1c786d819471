package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Strikes;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Plays both ends of a connection through a proxy, whose framer gets the bytes in pieces of seeded random sizes. */
public final class Dialogue implements AutoCloseable {
    private static final Network NETWORK = new Network();
    private static final int PATIENCE_MILLIS = 30_000;

    private final History history = History.whole(new WallTime());
    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Proxy proxy;
    private final Socket client;
    private final Socket server;

    public Dialogue(Protocol protocol, long seed) throws IOException {
        proxy = new Proxy(NETWORK, "server", new Chopping(protocol, new Random(seed)), new Recorder(history));
        proxy.upstream(Route.to(Network.LOOPBACK, listener.getLocalPort()));
        listener.setSoTimeout(PATIENCE_MILLIS);
        client = new Socket(Network.LOOPBACK, proxy.address().getPort());
        server = listener.accept();
        for (Socket socket : List.of(client, server)) {
            socket.setSoTimeout(PATIENCE_MILLIS);
            socket.setTcpNoDelay(true);
        }
    }

    public static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    /** The client sends these bytes, one for each character, and the server must get just those. */
    public Dialogue client(String bytes) throws IOException {
        return client(bytes, bytes);
    }

    public Dialogue client(String sent, String arriving) throws IOException {
        return pass(client, sent, server, arriving);
    }

    public Dialogue server(String bytes) throws IOException {
        return server(bytes, bytes);
    }

    public Dialogue server(String sent, String arriving) throws IOException {
        return pass(server, sent, client, arriving);
    }

    private Dialogue pass(Socket from, String sent, Socket to, String arriving) throws IOException {
        from.getOutputStream().write(sent.getBytes(ISO_8859_1));
        assertThat(new String(to.getInputStream().readNBytes(arriving.length()), ISO_8859_1))
                .isEqualTo(arriving);
        return this;
    }

    public Dialogue fault(String text) {
        proxy.apply(Fault.parse(text), new Strikes());
        return this;
    }

    /** Applies a fault, and tells how often it has struck at once. */
    public int strikesOf(String fault) {
        Strikes strikes = new Strikes();
        proxy.apply(Fault.parse(fault), strikes);
        return strikes.count();
    }

    public Optional<String> unsupportedReason(String fault) {
        return proxy.unsupportedReason(Fault.parse(fault));
    }

    public boolean clientSeesClose() throws IOException {
        return client.getInputStream().read() < 0;
    }

    public boolean serverSeesClose() throws IOException {
        return server.getInputStream().read() < 0;
    }

    public History history() {
        NETWORK.settle();
        return history;
    }

    public List<String> calls() {
        return history().calls().stream().map(CallRecord::toString).toList();
    }

    public CallRecord lastCall() {
        List<CallRecord> calls = history().calls();
        return calls.get(calls.size() - 1);
    }

    /** Each call that may commit, with where to look. */
    public List<String> commits() {
        return history().calls().stream()
                .filter(call -> !call.head().commit().scope().isEmpty())
                .map(call -> call.operation() + " "
                        + new TreeSet<>(call.head().commit().scope()))
                .toList();
    }

    public String bodies() {
        return history().calls().stream().map(CallRecord::body).collect(joining("|"));
    }

    @Override
    public void close() throws IOException {
        try (listener;
                client;
                server) {
            proxy.close();
        }
    }

    private record Chopping(Protocol protocol, Random random) implements Protocol {
        @Override
        public String name() {
            return protocol.name();
        }

        @Override
        public Optional<String> unsupportedReason(Fault fault) {
            return protocol.unsupportedReason(fault);
        }

        @Override
        public Framer framer(ProxyConnection connection) {
            Framer framer = protocol.framer(connection);
            int longest = 1 << random.nextInt(9);
            return (Framer) java.lang.reflect.Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Framer.class}, (self, method, arguments) -> {
                        if (!method.getName().startsWith("from")) {
                            return method.invoke(framer, arguments);
                        }
                        ByteBuf bytes = (ByteBuf) arguments[0];
                        while (bytes.isReadable()) {
                            method.invoke(
                                    framer,
                                    bytes.readBytes(Math.min(bytes.readableBytes(), 1 + random.nextInt(longest))));
                        }
                        bytes.release();
                        return null;
                    });
        }
    }
}
