package dev.aftermath.dev;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Trial;
import dev.aftermath.history.Json;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.Network;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** A request to this application, as an operation to explore. Only the path comes from the caller, so it can reach no other address. */
record OwnEndpoint(String method, String path, List<String> headers, String body) {

    static final String TRIAL_ID = "{id}";

    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");
    private static final Pattern HEADER =
            Pattern.compile("(?i)(?!(?:host|content-length|transfer-encoding):)[\\w.-]+:[\\t -~]*");
    // It gets a trial's request past Admission.
    private static final String TRIAL_HEADER = "Aftermath-Trial";
    // Quarkus looks for no change on such a request. A reload that a trial set off would close everybody else's
    // connections.
    private static final String NO_RELOAD = "x-quarkus-hot-deployment-done";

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
        if (!headers.stream().allMatch(line -> HEADER.matcher(line).matches())) {
            throw new IllegalArgumentException(
                    "Give one header on each line, in ASCII, such as 'Delivery-Id: {id}'. Host, Content-Length and Transfer-Encoding are set for you.");
        }
    }

    /** Takes the headers as they are typed, one on each line. */
    static OwnEndpoint of(String method, String path, @Nullable String headers, @Nullable String body) {
        return new OwnEndpoint(
                method,
                path.strip(),
                Objects.requireNonNullElse(headers, "")
                        .lines()
                        .filter(line -> !line.isBlank())
                        .map(String::strip)
                        .toList(),
                Objects.requireNonNullElse(body, ""));
    }

    /** This request with its credentials masked, and the values in its path. */
    OwnEndpoint masked() {
        JsonNode json = Json.read(body);
        JsonNode safe = Secrets.json(json);
        return new OwnEndpoint(
                method,
                Secrets.url(path),
                headers.stream()
                        .map(line -> line.split(":", 2))
                        .map(header -> header[0] + ": " + Secrets.header(header[0], header[1].strip()))
                        .toList(),
                !json.isContainerNode() ? Secrets.url(body) : safe.equals(json) ? body : safe.toString());
    }

    /** Those that were given, and the body's type unless it is among them. */
    Map<String, String> allHeaders() {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (!body.isBlank()) {
            boolean isJson =
                    body.strip().matches("(?s)[\\[{].*[]}]") && !body.strip().equals(TRIAL_ID);
            all.put("Content-Type", isJson ? "application/json" : "text/plain");
        }
        for (String line : headers) {
            String[] header = line.split(":", 2);
            all.put(header[0], header[1].strip());
        }
        return all;
    }

    /** Sends the request for one trial, and gives the status of its reply. It follows no redirect. */
    int call(HttpClient client, Config config, Trial trial) throws InterruptedException, ExecutionException {
        String host = config.getValue("quarkus.http.host", String.class);
        RequestOptions request = new RequestOptions()
                .setMethod(HttpMethod.valueOf(method))
                .setHost(host.equals("0.0.0.0") ? Network.LOOPBACK : host)
                .setPort(config.getValue("quarkus.http.port", Integer.class))
                .setURI(path.replace(TRIAL_ID, trial.id()))
                .putHeader(NO_RELOAD, "true")
                .putHeader(TRIAL_HEADER, trial.id());
        allHeaders().forEach((name, value) -> request.putHeader(name, value.replace(TRIAL_ID, trial.id())));
        return client.request(request)
                .compose(sent -> sent.send(Buffer.buffer(body.replace(TRIAL_ID, trial.id())))
                        .compose(response -> response.end().map(response.statusCode())))
                .toCompletionStage()
                .toCompletableFuture()
                .get();
    }

    @Override
    public String toString() {
        return method + " " + Secrets.url(path);
    }
}
