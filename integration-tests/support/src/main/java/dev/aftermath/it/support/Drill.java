package dev.aftermath.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Target;
import dev.aftermath.quarkus.TestRun;
import io.quarkus.arc.Arc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What must hold for every client: its time-out meets a hang, it recovers from an outage, and the guard judges it. */
public record Drill(Target target, ThrowingCallable call) {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    /** {@code timeOut} is part of the text of the client's own exception, or of one of its causes. */
    public void run(String timeOut) {
        eventually(call);
        try (ActiveFault hang = target.hangs()) {
            assertThat(catchThrowable(call)).as("a call under hangs()").hasStackTraceContaining(timeOut);
            assertThat(hang.strikes()).isPositive();
        }
        eventually(call);
        try (ActiveFault outage = target.unavailable()) {
            assertThat(catchThrowable(call)).as("a call under unavailable()").isNotNull();
            assertThat(outage.strikes()).as("attempts under unavailable()").isPositive();
        }
        eventually(call);

        // The calling test is ended early, to see the verdict that would fail it.
        TestRun test = Arc.container().instance(TestRun.class).get();
        String name = StackWalker.getInstance()
                .walk(frames -> frames.skip(1).findFirst())
                .map(caller -> caller.getClassName().replaceFirst(".*\\.", "") + "." + caller.getMethodName())
                .orElseThrow();
        target.after(1_000_000).hangs();
        assertThatThrownBy(() -> test.end(name))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("never struck");
        test.begin(name, getClass());
    }

    /** Clients reconnect in the background and signal nothing. */
    public static void eventually(ThrowingCallable call) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (Throwable failure; (failure = catchThrowable(call)) != null; LockSupport.parkNanos(50_000_000)) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("It still failed after " + PATIENCE, failure);
            }
        }
    }

    public static int freePort() {
        // Below the range from which the system hands ports out, so that no other socket gets it meanwhile.
        int port = ThreadLocalRandom.current().nextInt(10_000, 30_000);
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (BindException taken) {
            return freePort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
