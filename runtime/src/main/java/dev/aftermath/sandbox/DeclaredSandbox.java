package dev.aftermath.sandbox;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Sandbox;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.redact.Secrets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A user's sandbox: idempotency keys first, then the user's bean if there is one, then the declared resources. */
public final class DeclaredSandbox implements Sandbox.Handler {
    private static final Logger LOG = Logger.getLogger(DeclaredSandbox.class);
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS", "TRACE");
    // These say that the work never began, so a retry with the same key is a first try.
    private static final Set<Integer> NOT_BEGUN = Set.of(400, 429, 501, 503);

    private final String property;
    private final List<Resource> resources;
    private final List<Route> routes;
    private final @Nullable Sandbox bean;
    private final IdempotencyKeys keys;

    /** Takes what its properties start with, such as {@code quarkus.aftermath.sandboxes.payments}. */
    public DeclaredSandbox(
            String property,
            String target,
            List<Declaration> declared,
            @Nullable Sandbox bean,
            Idempotency idempotency,
            Recorder recorder) {
        keys = new IdempotencyKeys(idempotency, 422, reply -> !NOT_BEGUN.contains(reply.status()));
        this.property = property;
        this.bean = bean;
        requireDistinctPaths(declared);
        resources = declared.stream()
                .map(resource -> new Resource(resource, target, recorder))
                .toList();
        routes = resources.stream()
                .flatMap(resource -> Route.of(resource).stream())
                .sorted(Comparator.comparing(Route::path, PathTemplate.MOST_SPECIFIC_FIRST))
                .toList();
    }

    private static void requireDistinctPaths(List<Declaration> declared) {
        Map<String, Declaration> byPath = new HashMap<>();
        for (Declaration resource : declared) {
            Declaration other = byPath.put(new PathTemplate(resource.path()).toString(), resource);
            if (other != null) {
                throw new IllegalArgumentException(other.property() + ".path and " + resource.property()
                        + ".path are both " + resource.path() + ". Declare each path once.");
            }
        }
    }

    @Override
    public Reply handle(Request request) {
        return READS.contains(request.method()) ? answer(request) : keys.once(request, this::answer);
    }

    private Reply answer(Request request) {
        return bean == null
                ? declared(request)
                : requireNonNull(bean.handle(request, this::declared), "The Sandbox bean returned null");
    }

    private synchronized Reply declared(Request request) {
        Reply reply;
        try {
            Route route = route(request)
                    .orElseThrow(() -> new Refusal(501, Uncovered.advice(property, request, declarations())));
            reply = route.answer().apply(request, route.address(request));
        } catch (Refusal refusal) {
            reply = refusal.reply();
        } catch (IllegalArgumentException badEscape) {
            reply = Reply.error(400, "The URL of " + request + " has a % that starts no escape. Write it as %25.");
        }
        if (reply.status() == 400 || reply.status() == 501) {
            // The application may well swallow the reply, and the remedy with it.
            LOG.warn(Secrets.url(reply.body().path("error").asText()));
        }
        return reply;
    }

    /** Adds a record with no effect, at a collection's path or a record's. */
    public synchronized void seed(String path, String json) {
        Request post = new Request("POST", path.startsWith("/") ? path : "/" + path, Map.of(), json, 0);
        Route route = route(post.as("GET", post.uri(), json))
                .orElseThrow(() -> new IllegalArgumentException(Uncovered.advice(property, post, declarations())));
        if (!post.json().isObject()) {
            throw new IllegalArgumentException(
                    "The seed for " + path + " is not a JSON object. Give a map, a record or JSON text.");
        }
        try {
            route.resource().seed(post, route.address(post));
        } catch (Refusal refusal) {
            throw new IllegalArgumentException(refusal.getMessage(), refusal);
        }
    }

    public void reset() {
        synchronized (this) {
            resources.forEach(Resource::clear);
        }
        keys.clear();
        if (bean != null) {
            bean.reset();
        }
    }

    private Optional<Route> route(Request request) {
        return routes.stream().filter(route -> route.matches(request)).findFirst();
    }

    private List<Declaration> declarations() {
        return resources.stream().map(Resource::declared).toList();
    }

    public List<Store> stores() {
        return resources.stream().map(Resource::store).toList();
    }
}
