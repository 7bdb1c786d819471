package dev.aftermath.dev;

import dev.aftermath.Claim;
import dev.aftermath.Trial;
import dev.aftermath.history.Secrets;
import dev.aftermath.wire.Network;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import org.eclipse.microprofile.config.Config;

/** A request to this application, as an operation to explore. Only the path comes from the caller, so it can reach no other address. */
record OwnEndpoint(String method, String path, String body) {

    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");
    private static final String TRIAL_ID = "{id}";

    OwnEndpoint {
        method = method.strip().toUpperCase(Locale.ROOT);
        if (!METHODS.contains(method)) {
            throw new IllegalArgumentException(
                    "The method '" + method + "' is not one of: " + String.join(", ", METHODS) + ".");
        }
        if (!path.matches("/(?!/)[!-~]*")) {
            throw new IllegalArgumentException(
                    "'" + Secrets.url(path)
                            + "' is not a path of this application. Give one that starts with a single slash, such as /orders/{id}, with no host and no spaces.");
        }
    }

    /** Sends the request for one trial. It follows no redirect. */
    Claim call(HttpClient client, Config config, Trial trial) throws InterruptedException, ExecutionException {
        String host = config.getValue("quarkus.http.host", String.class);
        RequestOptions request = new RequestOptions()
                .setMethod(HttpMethod.valueOf(method))
                .setHost(host.equals("0.0.0.0") ? Network.LOOPBACK : host)
                .setPort(config.getValue("quarkus.http.port", Integer.class))
                .setURI(path.replace(TRIAL_ID, trial.id()));
        if (!body.isBlank()) {
            request.putHeader(
                    "Content-Type",
                    body.strip().matches("(?s)[\\[{].*[]}]") && !body.strip().equals(TRIAL_ID)
                            ? "application/json"
                            : "text/plain");
        }
        return Claim.ofStatus(client.request(request)
                .compose(sent -> sent.send(Buffer.buffer(body.replace(TRIAL_ID, trial.id())))
                        .compose(response -> response.end().map(response.statusCode())))
                .toCompletionStage()
                .toCompletableFuture()
                .get());
    }

    @Override
    public String toString() {
        return method + " " + Secrets.url(path);
    }
}
