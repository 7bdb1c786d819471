package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Route;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import java.net.URI;
import java.util.Set;

/** Gives a request its real address back before the application's filters run, since they may sign or log it. */
record AddressFilter(Targets targets, Class<?> client) implements ClientRequestFilter {
    @Override
    public void filter(ClientRequestContext request) {
        URI uri = request.getUri();
        if (Network.LOOPBACK.equals(uri.getHost())
                && targets.at(uri.getPort()).orElse(null) instanceof HttpTarget target) {
            Route real = target.proxy().upstream();
            show(request, target, real == null ? target.proxyUrl() : real.origin());
        } else if (String.valueOf(uri.getScheme()).startsWith("stork")) {
            for (ProxiedTarget each : targets.serving(client, Set.of())) {
                if (each instanceof RestClientTarget target && target.discovers(uri)) {
                    discover(request, target);
                }
            }
        }
    }

    private static void discover(ClientRequestContext request, RestClientTarget target) {
        if (target.proxy().route() == null) {
            request.setProperty(
                    ProxyRoute.PROPERTY,
                    new ProxyRoute.Discovered(target, request.getUri().getRawPath()));
        } else {
            // A sandbox stands in for the service, so there is nothing to find.
            show(request, target, target.proxyUrl());
        }
    }

    private static void show(ClientRequestContext request, HttpTarget target, String origin) {
        request.setUri(ProxyRoute.at(origin, request.getUri()));
        request.setProperty(ProxyRoute.PROPERTY, new ProxyRoute.Fixed(target, origin));
    }
}
