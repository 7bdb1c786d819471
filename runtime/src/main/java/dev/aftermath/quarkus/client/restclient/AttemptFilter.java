package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.wire.Proxy;
import io.vertx.core.http.HttpClientOptions;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.resteasy.reactive.client.impl.ClientRequestContextImpl;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jboss.resteasy.reactive.client.spi.ClientRestHandler;

/**
 * Sends a request to the proxy once the application's filters have seen it, and does in the client what a proxy can't.
 * It sees attempts that never get a connection, hands over the client's TLS
 * settings, and reports an upstream that can't be reached with the exception that the client would have met itself.
 */
final class AttemptFilter implements ClientRequestFilter {

    private volatile HttpClientOptions options = new HttpClientOptions();

    void use(HttpClientOptions clientOptions) {
        options = clientOptions;
    }

    @Override
    public void filter(ClientRequestContext request) {
        if (request.getProperty(ProxyRoute.PROPERTY) instanceof ProxyRoute passage) {
            HttpTarget target = passage.target();
            target.adopt(options);
            passage.proxied(request.getUri()).ifPresent(proxied -> {
                request.setUri(proxied);
                target.observeAttempts();
                watch(target.proxy(), (ClientRequestContextImpl) request);
            });
        }
    }

    private static void watch(Proxy proxy, ClientRequestContextImpl request) {
        Optional<ArmedFault> barrier = proxy.barrier();
        // No connection is left under these two, so the attempt can't get through, though it may take long to fail.
        Optional<CallRecord> barred = barrier.filter(
                        fault -> fault.fault().action() != Action.Outage.REFUSES_NEW_CONNECTIONS)
                .map(fault -> strike(proxy, fault, request));
        Optional<Throwable> earlierFailure = proxy.upstreamFailure();
        RestClientRequestContext exchange = request.getRestClientRequestContext();
        barred.ifPresent(call -> exchange.getResult().whenComplete((response, failure) -> call.finish()));
        ClientRestHandler onFailure = failed -> {
            barred.ifPresent(CallRecord::finish);
            if (barred.isEmpty()
                    && failed.getThrowable() instanceof ProcessingException e
                    && e.getCause() instanceof ConnectException) {
                barrier.ifPresent(fault -> strike(proxy, fault, request).finish());
            } else if (failed.getResponseStatus() == 0
                    && !proxy.upstreamFailure().equals(earlierFailure)) {
                proxy.upstreamFailure()
                        .ifPresent(cause -> failed.getResult()
                                .completeExceptionally(
                                        cause instanceof IOException ? new ProcessingException(cause) : cause));
            }
        };
        // Just before the last handler, which hands the failure to the caller.
        List<ClientRestHandler> chain = new ArrayList<>(List.of(exchange.getAbortHandlerChain()));
        chain.add(chain.size() - 1, onFailure);
        exchange.setAbortHandlerChain(chain.toArray(ClientRestHandler[]::new));
    }

    private static CallRecord strike(Proxy proxy, ArmedFault fault, ClientRequestContext request) {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        request.getStringHeaders()
                .forEach((name, values) -> values.forEach(value -> headers.add(Map.entry(name, value))));
        URI uri = request.getUri();
        String target = uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
        CallRecord call = proxy.injector()
                .recorder()
                .history()
                .begin(
                        proxy.name(),
                        ((HttpProtocol) proxy.protocol())
                                .describe(request.getMethod(), target, proxy.basePath(), new Headers(headers), 0));
        // The client writes its entity only once it has a connection.
        call.bodyWhole(!request.hasEntity());
        fault.strike(call);
        return call;
    }
}
