package dev.aftermath.quarkus.internals;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;

public final class HttpServerInternals {
    private HttpServerInternals() {}

    /** Puts a handler before every route. A higher priority runs earlier. */
    public static void addFilter(Filters filters, Handler<RoutingContext> filter, int priority) {
        filters.register(filter, priority);
    }
}
