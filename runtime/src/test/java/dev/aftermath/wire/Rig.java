package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Call;
import dev.aftermath.fault.Lifecycle;
import dev.aftermath.fault.Selection;
import dev.aftermath.history.History;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.protocol.http.HttpProtocol;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A proxy between two raw sockets, both of which the test plays by hand. */
public final class Rig implements AfterEachCallback {

    public static final Duration PATIENCE = Duration.ofSeconds(20);
    public static final String GET = "GET /items/7 HTTP/1.1\r\nHost: shop\r\n\r\n";
    public static final String POST = "POST /charges HTTP/1.1\r\nHost: shop\r\nContent-Length: 3\r\n\r\nten";
    public static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

    private static final Network NETWORK = new Network();

    public final Recorder recorder = new Recorder(History.bounded(new WallTime()));
    public final Lifecycle lifecycle = new Lifecycle(() -> {});
    public final ProxiedTarget proxied;
    public final Selection target;

    private final List<AutoCloseable> sockets = new ArrayList<>();
    private ServerSocket listener;

    public Rig(Protocol protocol) {
        proxied = new ProxiedTarget("test:shop", "shop.url", protocol, () -> NETWORK, recorder);
        target = new Selection(lifecycle, proxied.name(), List.of(proxied));
        listenOn("127.0.0.1");
    }

    public static Rig http() {
        return new Rig(new HttpProtocol(List.of(new HttpProtocol.Operation("GET", new PathTemplate("/items/{id}")))));
    }

    public void listenOn(String host) {
        try {
            listener = new ServerSocket(0, 50, InetAddress.getByName(host));
            listener.setSoTimeout((int) PATIENCE.toMillis());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sockets.add(listener);
        proxied.proxy().upstream(Route.to(host, listener.getLocalPort()));
    }

    public void stopUpstream() throws IOException {
        listener.close();
    }

    public Peer client() throws IOException {
        return peer(new Socket("127.0.0.1", proxied.proxy().address().getPort()));
    }

    /** The upstream's end of the next connection. */
    public Peer upstream() throws IOException {
        return peer(listener.accept());
    }

    private Peer peer(Socket socket) throws IOException {
        socket.setSoTimeout((int) PATIENCE.toMillis());
        socket.setTcpNoDelay(true);
        sockets.add(socket);
        return new Peer(socket);
    }

    /** Lets the proxy finish with all that has been sent to it. */
    public void settle() {
        IntStream.range(0, 4).forEach(round -> NETWORK.settle());
    }

    public void assertUpstreamNotDialled() throws IOException {
        settle();
        listener.setSoTimeout(1);
        assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
        listener.setSoTimeout((int) PATIENCE.toMillis());
    }

    public List<Call> calls() {
        return target.traffic().calls();
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        for (AutoCloseable socket : sockets) {
            socket.close();
        }
        proxied.close();
    }

    /** One end of a connection. Text stands for bytes, one character each. */
    public final class Peer {

        public final Socket socket;

        Peer(Socket socket) {
            this.socket = socket;
        }

        public Peer send(String bytes) throws IOException {
            socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
            return this;
        }

        public Peer expect(String bytes) throws IOException {
            assertThat(new String(socket.getInputStream().readNBytes(bytes.length()), ISO_8859_1))
                    .isEqualTo(bytes);
            return this;
        }

        public Peer expectNothingYet() throws IOException {
            settle();
            assertThat(socket.getInputStream().available()).isZero();
            return this;
        }

        public Peer expectClose() throws IOException {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
            return this;
        }

        public void expectReset() {
            assertThatThrownBy(() -> socket.getInputStream().read())
                    .isInstanceOf(SocketException.class)
                    .hasMessage("Connection reset");
        }

        public Peer halfClose() throws IOException {
            socket.shutdownOutput();
            return this;
        }

        public void reset() throws IOException {
            socket.setSoLinger(true, 0);
            socket.close();
        }
    }
}
