package dev.aftermath.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.it.support.Program;
import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.protocol.redis.RedisProtocol;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.WallTime;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

/** PostgreSQL and Redis through the proxy, which records every call, and through haproxy. The servers must be on the PATH. */
class DataBenchmark {
    private static final int ROWS = 100_000;

    /** One connection, and a batch of work on it that returns how many operations it was. */
    private interface Client {
        Callable<Integer> open(int port, Deque<AutoCloseable> opened) throws Exception;
    }

    private static void race(String title, Program server, Protocol protocol, Client client) throws Exception {
        Deque<AutoCloseable> opened = new ArrayDeque<>();
        try (server;
                Network network = new Network();
                Haproxy haproxy = Haproxy.before(server.port());
                Proxy proxy = new Proxy(network, "server", protocol, new Recorder(History.bounded(new WallTime())))) {
            proxy.upstream(Route.to(Network.LOOPBACK, server.port()));
            Map<String, Slices.Median> medians = new Slices()
                    .add("Aftermath", batches(client.open(proxy.address().getPort(), opened)))
                    .add("haproxy", batches(client.open(haproxy.port(), opened)))
                    .run(title);
            RelayBenchmark.compare(medians, "haproxy", 0.9);
            for (AutoCloseable connection : opened) {
                connection.close();
            }
        }
    }

    private static LongSupplier batches(Callable<Integer> batch) {
        return () -> {
            try {
                return batch.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }

    private static Client query(String sql) {
        return (port, opened) -> {
            Connection connection = DriverManager.getConnection(
                    "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "shop", Program.PASSWORD);
            opened.add(connection);
            PreparedStatement statement = connection.prepareStatement(sql);
            return () -> count(statement);
        };
    }

    private static int count(PreparedStatement statement) throws SQLException {
        try (ResultSet rows = statement.executeQuery()) {
            int count = 0;
            while (rows.next()) {
                count++;
            }
            return count;
        }
    }

    @Test
    void postgresRoundTrips() throws Exception {
        race("PostgreSQL round trips", Program.postgres(), new PostgresProtocol(), query("select 1"));
    }

    @Test
    void postgresBulkRead() throws Exception {
        race(
                "PostgreSQL bulk read, rows of 200 bytes",
                Program.postgres(),
                new PostgresProtocol(),
                query("select repeat('x', 200) from generate_series(1, " + ROWS + ")"));
    }

    @Test
    void redisRoundTrips() throws Exception {
        race("Redis round trips", Program.redis(), new RedisProtocol(), (port, opened) -> {
            Socket socket = new Socket(Network.LOOPBACK, port);
            opened.add(socket);
            socket.setTcpNoDelay(true);
            assertThat(ask(socket, "*2\r\n$4\r\nAUTH\r\n$7\r\n" + Program.PASSWORD + "\r\n"))
                    .isEqualTo("+OK\r\n");
            return () ->
                    ask(socket, "*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\nb\r\n").equals("+OK\r\n") ? 1 : 0;
        });
    }

    private static String ask(Socket socket, String command) throws IOException {
        socket.getOutputStream().write(command.getBytes(UTF_8));
        return new String(socket.getInputStream().readNBytes("+OK\r\n".length()), UTF_8);
    }
}
