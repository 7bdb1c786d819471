package dev.aftermath.quarkus.explore;

import dev.aftermath.probe.Hook;
import dev.aftermath.probe.Hook.Operand;
import dev.aftermath.probe.Probe;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The hooks in the JDK that carry actors. Those in libraries are added when the application is built. */
final class ActorHooks {
    private static final String EXECUTOR = "java.util.concurrent.ThreadPoolExecutor";

    private static final List<Hook> AT_START = List.of(
            new Hook(Probe.TASK_END, EXECUTOR, "getTask\\(.*", Operand.THIS),
            new Hook(Probe.TASK_SUBMIT, EXECUTOR, "execute\\(.*", Operand.argument(0)),
            new Hook(
                    Probe.TASK_SUBMIT,
                    "java.util.concurrent.ScheduledThreadPoolExecutor",
                    "delayedExecute\\(.*",
                    Operand.argument(0)),
            new Hook(Probe.TASK_RUN, EXECUTOR, "beforeExecute\\(.*", Operand.argument(1)),
            new Hook(
                    Probe.TASK_SUBMIT,
                    "java.util.concurrent.CompletableFuture$AsyncRun",
                    "<init>\\(.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.TASK_RUN,
                    "java.util.concurrent.CompletableFuture$AsyncRun",
                    "run\\(.*",
                    Operand.field("dep", CompletableFuture.class)),
            new Hook(
                    Probe.TASK_SUBMIT,
                    "java.util.concurrent.CompletableFuture$AsyncSupply",
                    "<init>\\(.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.TASK_RUN,
                    "java.util.concurrent.CompletableFuture$AsyncSupply",
                    "run\\(.*",
                    Operand.field("dep", CompletableFuture.class)),
            borrowing("jdk.internal.net.http.Http1Exchange"),
            borrowing("jdk.internal.net.http.Stream"),
            // Its selector's thread hands each reply on.
            new Hook(
                    Probe.TASK_SUBMIT,
                    "jdk.internal.net.http.HttpClientImpl",
                    "registerEvent\\(.*",
                    Operand.argument(0)),
            new Hook(Probe.TASK_RUN, "jdk.internal.net.http.AsyncTriggerEvent", "handle\\(.*", Operand.THIS),
            new Hook(
                    Probe.SOCKET_SEND, "sun.nio.ch.NioSocketImpl", "write\\(.*", Operand.field("localport", int.class)),
            new Hook(Probe.SOCKET_SEND, "sun.nio.ch.SocketChannelImpl", "(write|connect)\\(.*", Operand.THIS),
            new Hook(
                    Probe.SOCKET_DIAL,
                    "sun.nio.ch.NioSocketImpl",
                    "write\\(.*",
                    Operand.field("address", InetAddress.class),
                    Operand.field("port", int.class)),
            new Hook(
                    Probe.SOCKET_DIAL,
                    "sun.nio.ch.SocketChannelImpl",
                    "write\\(.*",
                    Operand.field("remoteAddress", SocketAddress.class)),
            new Hook(
                    Probe.SOCKET_DIAL,
                    "sun.nio.ch.NioSocketImpl",
                    "connect\\(Ljava/net/SocketAddress;.*",
                    Operand.argument(0)),
            new Hook(Probe.SOCKET_DIAL, "sun.nio.ch.SocketChannelImpl", "connect\\(.*", Operand.argument(0)));

    private ActorHooks() {}

    /** With one more for the end of each task. */
    static List<Hook> all() {
        return AT_START.stream()
                .flatMap(hook ->
                        hook.probe() == Probe.TASK_RUN && !hook.className().equals(EXECUTOR)
                                ? Stream.of(hook, hook.returning(Probe.TASK_END))
                                : Stream.of(hook))
                .toList();
    }

    private static Hook borrowing(String exchange) {
        String connection = "jdk.internal.net.http.HttpConnection";
        return new Hook(
                Probe.SOCKET_BORROW,
                exchange,
                "sendHeadersAsync\\(.*",
                Operand.THIS
                        .then(exchange, "connection", connection)
                        .then(connection, "channel", SocketChannel.class.getName()));
    }
}
