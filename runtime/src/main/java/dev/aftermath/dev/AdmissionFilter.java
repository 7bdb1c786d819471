package dev.aftermath.dev;

import dev.aftermath.quarkus.internals.HttpServerInternals;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import org.eclipse.microprofile.config.Config;

/** Shows {@link Admission} each HTTP request but those to Dev UI and Dev MCP. */
@Singleton
class AdmissionFilter {

    // Before authentication, which may call a dependency.
    private static final int PRIORITY = 1000;

    private final Admission admission;
    private final String toolsPath;

    AdmissionFilter(Admission admission, Config config) {
        this.admission = admission;
        toolsPath = URI.create(folder("/" + config.getValue("quarkus.http.root-path", String.class)))
                .resolve(folder(config.getValue("quarkus.http.non-application-root-path", String.class)) + "dev-")
                .getPath();
    }

    private static String folder(String path) {
        return (path + "/").replaceAll("/+", "/");
    }

    void install(@Observes Filters filters) {
        HttpServerInternals.addFilter(filters, this::filter, PRIORITY);
    }

    private void filter(RoutingContext routing) {
        HttpServerRequest request = routing.request();
        if (routing.normalizedPath().startsWith(toolsPath)) {
            routing.next();
            return;
        }
        Context context = Vertx.currentContext();
        admission.admit(
                new Admission.Request(
                        request.method().name(),
                        request.path(),
                        request.uri() + " " + request.headers(),
                        request.connection().remoteAddress(true).port()),
                () -> {
                    if (context.equals(Vertx.currentContext())) {
                        routing.next();
                    } else if (!routing.response().closed()) {
                        context.runOnContext(now -> routing.next());
                    }
                });
    }
}
