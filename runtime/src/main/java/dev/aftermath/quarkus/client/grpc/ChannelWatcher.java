package dev.aftermath.quarkus.client.grpc;

import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import io.grpc.ManagedChannelBuilder;
import io.quarkus.grpc.api.ChannelBuilderCustomizer;
import io.quarkus.grpc.runtime.config.GrpcClientConfiguration;
import io.vertx.grpc.client.GrpcClientOptions;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;

/** Hears of each channel as Quarkus builds it. */
record ChannelWatcher<T extends ManagedChannelBuilder<T>>(Targets targets, IntSupplier ownServerPort)
        implements ChannelBuilderCustomizer<T> {
    @Override
    @SuppressWarnings("deprecation") // Nothing else gives one channel a resolver of its own.
    public Map<String, Object> customize(String name, GrpcClientConfiguration config, T builder) {
        target(name).ifPresent(target -> {
            target.observeAttempts();
            builder.intercept(new AttemptInterceptor(target.proxy()));
            if (target.isDiscovered()) {
                builder.nameResolverFactory(ProxiedResolver.factory(target.proxy()));
            }
        });
        return Map.of();
    }

    @Override
    public void customize(String name, GrpcClientConfiguration config, GrpcClientOptions options) {
        target(name);
    }

    private Optional<GrpcTarget> target(String name) {
        for (ProxiedTarget each : targets.proxied()) {
            if (each instanceof GrpcTarget target && target.name().equals(GrpcTarget.PREFIX + name)) {
                target.ownServerListensOn(ownServerPort.getAsInt());
                return Optional.of(target);
            }
        }
        return Optional.empty();
    }
}
