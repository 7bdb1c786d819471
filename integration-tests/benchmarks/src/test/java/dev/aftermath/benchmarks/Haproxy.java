package dev.aftermath.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** The installed haproxy as a TCP relay with one thread and 256 KB buffers. {@code -Dhaproxy=PATH} says where it is. */
record Haproxy(Process process, int port) implements AutoCloseable {
    static Haproxy before(int upstreamPort) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path config =
                Files.writeString(Path.of("target", "haproxy-" + port + ".cfg"), """
                global
                  nbthread 1
                  maxconn 400
                  tune.bufsize 262144
                listen relay
                  mode tcp
                  timeout connect 1m
                  timeout client 1h
                  timeout server 1h
                  bind 127.0.0.1:%d
                  server upstream 127.0.0.1:%d
                """.formatted(port, upstreamPort));
        Process process = new ProcessBuilder(
                        System.getProperty("haproxy", "/usr/sbin/haproxy"), "-db", "-f", config.toString())
                .redirectErrorStream(true)
                .start();
        while (process.isAlive()) {
            try {
                new Socket("127.0.0.1", port).close();
                return new Haproxy(process, port);
            } catch (ConnectException notYet) {
                LockSupport.parkNanos(20_000_000);
            }
        }
        throw new IOException(
                "haproxy didn't start: " + new String(process.getInputStream().readAllBytes(), UTF_8));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
