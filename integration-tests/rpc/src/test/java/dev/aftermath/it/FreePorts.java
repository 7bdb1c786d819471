package dev.aftermath.it;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** A GraphQL client's URL is settled before the server starts, so the server can't pick its own port. */
public class FreePorts implements QuarkusTestResourceLifecycleManager {
    @Override
    public Map<String, String> start() {
        int http = freePortFrom(ThreadLocalRandom.current().nextInt(30_000, 32_000));
        // The build sets this system property to 0, and that outranks what a test resource returns.
        System.setProperty("quarkus.http.test-port", "" + http);
        return Map.of("closed.port", "" + freePortFrom(http + 1));
    }

    /** These lie below the range from which the system hands ports out, so no other socket gets one meanwhile. */
    private static int freePortFrom(int first) {
        try (ServerSocket socket = new ServerSocket(first, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (BindException taken) {
            return freePortFrom(first + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop() {}
}
