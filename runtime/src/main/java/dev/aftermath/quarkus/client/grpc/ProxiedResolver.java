package dev.aftermath.quarkus.client.grpc;

import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverRegistry;
import io.grpc.Status;
import io.grpc.StatusOr;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a port of the proxy before each address that Stork finds for a channel. */
final class ProxiedResolver extends NameResolver {
    private final NameResolver real;
    private final Proxy proxy;

    private ProxiedResolver(NameResolver real, Proxy proxy) {
        this.real = real;
        this.proxy = proxy;
    }

    static Factory factory(Proxy proxy) {
        Factory usual = NameResolverRegistry.getDefaultRegistry().asFactory();
        return new Factory() {
            @Override
            public @Nullable NameResolver newNameResolver(URI service, Args args) {
                NameResolver real = usual.newNameResolver(service, args);
                return real == null ? null : new ProxiedResolver(real, proxy);
            }

            @Override
            public String getDefaultScheme() {
                return "stork";
            }
        };
    }

    @Override
    public void start(Listener2 channel) {
        real.start(new Listener2() {
            @Override
            public void onResult(ResolutionResult found) {
                List<EquivalentAddressGroup> proxied = found.getAddressesOrError().getValue().stream()
                        .map(instance -> new EquivalentAddressGroup(
                                instance.getAddresses().stream()
                                        .map(ProxiedResolver.this::proxied)
                                        .toList(),
                                instance.getAttributes()))
                        .toList();
                channel.onResult(found.toBuilder()
                        .setAddressesOrError(StatusOr.fromValue(proxied))
                        .build());
            }

            @Override
            public void onError(Status error) {
                channel.onError(error);
            }
        });
    }

    private SocketAddress proxied(SocketAddress address) {
        InetSocketAddress server = (InetSocketAddress) address;
        return proxy.alsoBefore(Route.to(server.getHostString(), server.getPort()));
    }

    @Override
    public String getServiceAuthority() {
        return real.getServiceAuthority();
    }

    @Override
    public void refresh() {
        real.refresh();
    }

    @Override
    public void shutdown() {
        real.shutdown();
    }
}
