package dev.aftermath.quarkus.client.grpc;

import static java.util.Objects.requireNonNull;

import dev.aftermath.quarkus.internals.GrpcInternals;
import dev.aftermath.quarkus.target.Cleanup;
import dev.aftermath.quarkus.target.Targets;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyChannelBuilder;
import io.quarkus.arc.Arc;
import io.quarkus.grpc.api.ChannelBuilderCustomizer;
import io.quarkus.value.registry.ValueRegistry;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.Config;

/** Watches the application's channels, and ends their back-off when a fault ends. */
@Singleton
public class GrpcChannels implements Cleanup {

    private static final long PATIENCE_SECONDS = 30;

    @Produces
    @Singleton
    static ChannelBuilderCustomizer<NettyChannelBuilder> watcher(Targets targets, ValueRegistry values, Config config) {
        return new ChannelWatcher<>(targets, () -> {
            int port = GrpcInternals.serverPort(values);
            return port == -1 ? config.getValue("quarkus.grpc.server.test-port", Integer.class) : port;
        });
    }

    /** A channel that failed to connect refuses calls until its next attempt succeeds. An idle one connects on demand. */
    @Override
    public void flushPools() {
        for (Object bean : requireNonNull(Arc.container().getActiveContext(Singleton.class))
                .getState()
                .getContextualInstances()
                .values()) {
            if (bean instanceof ManagedChannel channel
                    && !channel.isShutdown()
                    && channel.getState(false) != ConnectivityState.READY) {
                channel.enterIdle();
                // Another thread may be running the channel's tasks. This one follows ours, as the state isn't
                // SHUTDOWN.
                CompletableFuture<Void> idle = new CompletableFuture<>();
                channel.notifyWhenStateChanged(ConnectivityState.SHUTDOWN, () -> idle.complete(null));
                idle.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
            }
        }
    }
}
