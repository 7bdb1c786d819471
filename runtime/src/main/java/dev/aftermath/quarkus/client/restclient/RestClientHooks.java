package dev.aftermath.quarkus.client.restclient;

import io.vertx.core.http.HttpClient;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jspecify.annotations.Nullable;

/**
 * What Quarkus's REST client calls for each of its calls, however the client was built. It has no public hook that
 * reaches every client or a redirect, so a build step adds these two to its {@link RestClientRequestContext}.
 */
public final class RestClientHooks {
    private static final String CALL = RestCall.class.getName();

    private static volatile @Nullable TargetFinder finder;

    private RestClientHooks() {}

    /** With null, calls go their way untouched. */
    static void use(@Nullable TargetFinder targets) {
        finder = targets;
    }

    /** Called before any filter. */
    public static void begin(RestClientRequestContext context) {
        TargetFinder targets = finder;
        if (targets != null) {
            context.getClientFilterProperties().put(CALL, new RestCall(targets, context));
        }
    }

    /** Called after the last request filter. Gives the client that is to send the call. */
    public static HttpClient transport(HttpClient client, RestClientRequestContext context) {
        return context.getClientFilterProperties().get(CALL) instanceof RestCall call ? call.transport(client) : client;
    }
}
