package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.client.restclient.TargetFinder.Caller;
import dev.aftermath.quarkus.target.HttpAddress;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Route;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.HostAndPort;
import io.vertx.core.net.SocketAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jspecify.annotations.Nullable;

/**
 * One call of a REST client, with the redirects that it follows. It keeps its real URL throughout, for filters may sign
 * it or keep cookies by it. Only the connection of each request goes to a proxy.
 */
final class RestCall {
    private final TargetFinder finder;
    private final RestClientRequestContext context;
    private final Attempts attempts;
    private final Caller caller;
    /** Where Stork is to find the server, the address that names the service. */
    private final @Nullable HttpAddress service;

    /** The real URL of the latest request, once there is one. Each further request follows a redirect. */
    private volatile @Nullable String latest;

    RestCall(TargetFinder finder, RestClientRequestContext context) {
        this.finder = finder;
        this.context = context;
        attempts = new Attempts(context);
        Class<?> client =
                context.getConfiguration().getProperty(ClientWatcher.INTERFACE) instanceof Class<?> type ? type : null;
        boolean onVertx = Vertx.currentContext() != null;
        Optional<HttpAddress> address = Optional.ofNullable(context.getUri()).flatMap(HttpAddress::of);
        Optional<HttpTarget> configured = address.flatMap(finder::listeningAt);
        configured.ifPresent(target -> {
            Route real = target.proxy().upstream();
            show(real == null ? target.proxyUrl() : real.origin());
        });
        HttpTarget own = configured
                .or(() -> Optional.ofNullable(client).flatMap(finder::registered))
                .orElse(null);
        service = address.filter(HttpAddress::isStorkService).orElse(null);
        if (service != null) {
            own = finder.find(new Caller(client, own, false, onVertx), service, false)
                    .orElse(null);
            if (own != null && own.sandboxed()) {
                // There is no instance to find.
                show(own.proxyUrl());
            }
        }
        caller = new Caller(client, own, configured.isPresent(), onVertx);
    }

    /** Gives the call the same login, path and query at another origin. */
    private void show(String origin) {
        URI uri = context.getUri();
        context.setUri(URI.create(
                (uri.getRawUserInfo() == null ? origin : origin.replace("://", "://" + uri.getRawUserInfo() + "@"))
                        + uri.getRawPath()
                        + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery())));
    }

    /** The client, with its requests going through proxies. Newer versions of Quarkus follow redirects with it too. */
    @SuppressWarnings("unchecked") // The second argument of HttpClient.request(RequestOptions, Handler).
    HttpClient transport(HttpClient client) {
        Function<HttpClientResponse, @Nullable Future<RequestOptions>> redirects =
                response -> redirect(client, response);
        return Overrides.of(
                HttpClient.class,
                Overrides.ofGetter(HttpClient.class, client, "redirectHandler", redirects),
                method -> method.getName().equals("request") && method.getParameterTypes()[0] == RequestOptions.class,
                arguments -> {
                    Future<HttpClientRequest> request = open(client, (RequestOptions) arguments.get(0));
                    return arguments.size() == 1
                            ? request
                            : request.onComplete((Handler<AsyncResult<HttpClientRequest>>) arguments.get(1));
                });
    }

    private Future<HttpClientRequest> open(HttpClient client, RequestOptions request) {
        boolean redirected = latest != null;
        HttpAddress address = (redirected ? addressOf(request) : HttpAddress.of(context.getUri()))
                .filter(each -> request.getServer() == null)
                .orElse(null);
        HttpTarget target = address == null ? null : targetOf(address, redirected);
        if (address == null || target == null) {
            return client.request(request).map(opened -> following(client, opened, opened.absoluteURI()));
        }
        if (target.sandboxed() && !caller.configured() && usesHttpProxy(Network.LOOPBACK)) {
            return Future.failedFuture(new IllegalStateException(
                    target.refusal("this client sends everything through an HTTP proxy. Give it none for tests")));
        }
        if (service != null && !redirected && target instanceof RestClientTarget registered) {
            registered.foundInstance(service, address);
        }
        InetSocketAddress proxy = proxyOf(target, address);
        attempts.begin(target, proxy, address, request);
        if (usesHttpProxy(Network.LOOPBACK)) {
            // The client's HTTP proxy goes by the request's own address, so that must be ours.
            return client.request(new RequestOptions(request)
                            .setHost(Network.LOOPBACK)
                            .setPort(proxy.getPort())
                            .setSsl(false))
                    .map(opened -> following(client, opened, opened.absoluteURI()));
        }
        RequestOptions proxied = new RequestOptions(request)
                .setHost(address.host())
                .setPort(address.port())
                .setSsl(false)
                .setServer(SocketAddress.inetSocketAddress(proxy.getPort(), Network.LOOPBACK));
        return client.request(proxied).map(opened -> {
            if (address.encrypted()) {
                // Vert.x would write the port by the rules of plain text, which it talks to the proxy.
                opened.authority(HostAndPort.create(address.authority(), -1));
            }
            return following(client, opened, address.origin() + opened.getURI());
        });
    }

    private @Nullable HttpTarget targetOf(HttpAddress address, boolean redirected) {
        if (!usesHttpProxy(address.host()) && !usesHttpProxy(Network.LOOPBACK)) {
            return finder.find(caller, address, redirected).orElse(null);
        }
        // Our proxy can't go through the client's, so only a call that was meant for ours comes to it.
        HttpTarget own = caller.target();
        return own != null && !redirected && (caller.configured() || own.sandboxed())
                ? own
                : finder.targets().sandboxAt(address).orElse(null);
    }

    private boolean usesHttpProxy(String host) {
        HttpClientOptions options = context.getHttpClientOptions();
        return options.getProxyOptions() != null
                && Objects.requireNonNullElse(options.getNonProxyHosts(), List.<String>of()).stream()
                        .noneMatch(glob -> host.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q")));
    }

    private InetSocketAddress proxyOf(HttpTarget target, HttpAddress address) {
        HttpClientOptions options = context.getHttpClientOptions();
        if (caller.configured()
                && target.equals(caller.target())
                && target.configuredAddress().filter(address::sameServer).isPresent()) {
            target.adopt(options);
            return target.proxy().address();
        }
        return target.sandboxed() || finder.listeningAt(address).isPresent()
                ? target.proxy().address()
                : target.alsoBefore(address, options);
    }

    /** Has the redirects of a request for {@code url} go through proxies as well. */
    private HttpClientRequest following(HttpClient client, HttpClientRequest request, String url) {
        latest = url;
        return request.redirectHandler(response -> {
            Future<RequestOptions> next = redirect(client, response);
            return next == null ? null : next.compose(options -> open(client, options));
        });
    }

    /** Has the client's own handler decide, as if the request had gone straight to its URL. Null follows no redirect. */
    @SuppressWarnings("deprecation") // Nothing else gives the handler that the client was built with.
    private @Nullable Future<RequestOptions> redirect(HttpClient client, HttpClientResponse response) {
        HttpClientRequest real = Overrides.ofGetter(HttpClientRequest.class, response.request(), "absoluteURI", latest);
        return client.redirectHandler().apply(Overrides.ofGetter(HttpClientResponse.class, response, "request", real));
    }

    private Optional<HttpAddress> addressOf(RequestOptions request) {
        HttpClientOptions defaults = context.getHttpClientOptions();
        String host = Objects.requireNonNullElse(request.getHost(), defaults.getDefaultHost());
        return HttpAddress.parse(
                (Objects.requireNonNullElse(request.isSsl(), defaults.isSsl()) ? "https://" : "http://")
                        + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
                        + ":" + Objects.requireNonNullElse(request.getPort(), defaults.getDefaultPort())
                        + (request.getURI().startsWith("/") ? "" : "/")
                        + request.getURI());
    }
}
