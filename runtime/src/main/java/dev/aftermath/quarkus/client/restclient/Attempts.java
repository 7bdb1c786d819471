package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.quarkus.target.HttpAddress;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.wire.Proxy;
import io.vertx.core.http.RequestOptions;
import jakarta.ws.rs.ProcessingException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jboss.resteasy.reactive.client.spi.ClientRestHandler;
import org.jspecify.annotations.Nullable;

/**
 * Does for the requests of one call what a proxy can't. It records those that never get a connection, and gives the
 * caller the exception that it would have met without a proxy.
 */
final class Attempts {
    private final RestClientRequestContext context;
    private volatile @Nullable Runnable onFailure;

    Attempts(RestClientRequestContext context) {
        this.context = context;
    }

    /** A request for {@code real} is about to connect to the target's proxy at {@code port}. */
    void begin(HttpTarget target, InetSocketAddress port, HttpAddress real, RequestOptions request) {
        target.observeAttempts();
        if (onFailure == null) {
            // Just before the last handler, which hands the failure to the caller.
            List<ClientRestHandler> chain = new ArrayList<>(List.of(context.getAbortHandlerChain()));
            chain.add(chain.size() - 1, failed -> Optional.ofNullable(onFailure).ifPresent(Runnable::run));
            context.setAbortHandlerChain(chain.toArray(ClientRestHandler[]::new));
        }
        Proxy proxy = target.proxy();
        Optional<ArmedFault> barrier = proxy.barrier();
        // No connection is left under the other outages, so the attempt can't get through, though it may take long to
        // fail.
        Optional<CallRecord> barred = barrier.filter(
                        fault -> fault.fault().action() != Action.Outage.REFUSES_NEW_CONNECTIONS)
                .map(fault -> strike(proxy, fault, request));
        barred.ifPresent(call -> context.getResult().whenComplete((response, failure) -> call.finish()));
        Optional<Throwable> earlierFailure = proxy.upstreamFailure();
        onFailure = () -> {
            barred.ifPresent(CallRecord::finish);
            Throwable failure = context.getThrowable();
            Optional<Throwable> upstreamFailure = proxy.upstreamFailure();
            if (barred.isEmpty()
                    && failure instanceof ProcessingException
                    && failure.getCause() instanceof ConnectException) {
                barrier.ifPresent(fault -> strike(proxy, fault, request).finish());
            } else if (context.getResponseStatus() == 0
                    && upstreamFailure.isPresent()
                    && !upstreamFailure.equals(earlierFailure)) {
                Throwable cause = upstreamFailure.get();
                failure = cause instanceof IOException ? new ProcessingException(cause) : cause;
            }
            if (failure != null) {
                context.getResult().completeExceptionally(new RealAddress(port, real).in(failure));
            }
        };
    }

    private CallRecord strike(Proxy proxy, ArmedFault fault, RequestOptions request) {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        Map<String, List<String>> written = context.getRequestHeadersAsMap();
        written.forEach((name, values) -> values.forEach(value -> headers.add(Map.entry(name, value))));
        CallRecord call = proxy.injector()
                .recorder()
                .history()
                .begin(
                        proxy.name(),
                        ((HttpProtocol) proxy.protocol())
                                .describe(
                                        request.getMethod().name(),
                                        request.getURI(),
                                        proxy.basePath(),
                                        new Headers(headers),
                                        0));
        // The client writes its entity only once it has a connection.
        call.bodyWhole(context.getEntity() == null);
        fault.strike(call);
        return call;
    }
}
