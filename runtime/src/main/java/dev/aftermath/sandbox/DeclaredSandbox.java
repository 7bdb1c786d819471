package dev.aftermath.sandbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.Sandbox;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.redact.Secrets;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.api.Refusal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A user's sandbox: idempotency keys first, then the user's bean if there is one, then the declared and generated resources. */
public final class DeclaredSandbox implements Sandbox.Handler {
    private static final Logger LOG = Logger.getLogger(DeclaredSandbox.class);
    private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS", "TRACE");
    // These say that the work never began, so a retry with the same key is a first try.
    private static final Set<Integer> NOT_BEGUN = Set.of(400, 412, 415, 429, 501, 503);

    private record Endpoint(Resource resource, Layout.Placed placed) {
        PathTemplate path() {
            return placed.operation().path();
        }

        /** A {@code HEAD} is a {@code GET} whose content the server leaves out. */
        boolean takes(String method) {
            String own = placed.operation().method();
            return own.equals(method) || (own.equals("GET") && method.equals("HEAD"));
        }
    }

    private final String property;
    private final Api api;
    private final List<Resource> resources;
    private final List<Endpoint> endpoints;
    private final @Nullable Sandbox bean;
    private final Idempotency idempotency;
    private final boolean keysAreDescribed;
    private final IdempotencyKeys keys = new IdempotencyKeys(422, reply -> !NOT_BEGUN.contains(reply.status()));

    /** Takes what its properties start with, such as {@code quarkus.aftermath.sandboxes.payments}. */
    public DeclaredSandbox(
            String property,
            String target,
            Api api,
            List<Declaration> declared,
            @Nullable Sandbox bean,
            Idempotency idempotency,
            Recorder recorder) {
        this.property = property;
        this.api = api;
        this.bean = bean;
        this.idempotency = idempotency;
        keysAreDescribed = api.key().isPresent() && !idempotency.namesAPlace();
        resources = Model.of(property, api, declared).stream()
                .map(model -> new Resource(model, target, recorder))
                .toList();
        List<Endpoint> all = resources.stream()
                .flatMap(resource ->
                        resource.model().operations().stream().map(placed -> new Endpoint(resource, placed)))
                .toList();
        Set<String> taken = new HashSet<>();
        endpoints = all.stream()
                .filter(each -> taken.add(each.placed().operation().method()
                        + each.path().toString().replaceAll("\\{[^}]*}", "{}")))
                .sorted(Comparator.comparing((Endpoint each) ->
                                each.placed().operation().method().equals("HEAD"))
                        .thenComparing(Endpoint::path, PathTemplate.MOST_SPECIFIC_FIRST))
                .toList();
    }

    @Override
    public Reply handle(Request request) {
        Optional<Route> route = route(request);
        Optional<Operation> operation = route.map(Route::operation);
        Sandbox.Handler answering = bean == null ? same -> declared(same, route) : this::byTheBean;
        // A vendor that says where its keys are takes none elsewhere.
        Optional<Idempotency> place = keysAreDescribed && operation.isPresent()
                ? operation.get().input().key().map(idempotency::orAt)
                : Optional.of(idempotency);
        Reply reply = READS.contains(request.method()) || place.isEmpty()
                ? answering.handle(request)
                : keys.once(request, place.get(), answering);
        return operation.map(known -> known.output().inVendorsWords(reply)).orElse(reply);
    }

    private Reply byTheBean(Request request) {
        Reply reply = requireNonNull(bean).handle(request, passedOn -> declared(passedOn, route(passedOn)));
        return requireNonNull(reply, "The Sandbox bean returned null");
    }

    private synchronized Reply declared(Request request, Optional<Route> route) {
        Reply reply;
        try {
            reply = route.orElseThrow(() -> new Refusal(501, Uncovered.advice(property, request, declarations())))
                    .answer(api.clientPath());
        } catch (Refusal refusal) {
            reply = refusal.reply();
        } catch (IllegalArgumentException badEscape) {
            reply = Reply.error(400, "The URL of " + request + " has a % that starts no escape. Write it as %25.");
        }
        if (reply.status() == 400 || reply.status() == 415 || reply.status() == 501) {
            // The application may well swallow the reply, and the remedy with it.
            LOG.warn(Secrets.url(reply.body().path("error").asText()));
        }
        return reply;
    }

    /** Adds a record with no effect, at a collection's path or a record's. */
    public synchronized void seed(String path, String json) {
        Request post = new Request("POST", path.startsWith("/") ? path : "/" + path, Map.of(), json, 0);
        if (!(post.json() instanceof ObjectNode fields)) {
            throw new IllegalArgumentException(
                    "The seed for " + path + " is not a JSON object. Give a map, a record or JSON text.");
        }
        try {
            if (!seed(post.path(), "", fields) && !seed(post.path(), "/{record.id}", fields)) {
                throw new IllegalArgumentException(Uncovered.advice(property, post, declarations()));
            }
        } catch (Refusal refusal) {
            throw new IllegalArgumentException(refusal.getMessage(), refusal);
        }
    }

    /** Tells whether the path is that of a resource, followed by {@code suffix}. */
    private boolean seed(String path, String suffix, ObjectNode fields) {
        for (String reading : api.readings(path).toList()) {
            for (Resource resource : resources) {
                Optional<Address> address = new PathTemplate(
                                resource.model().declared().path() + suffix)
                        .match(reading)
                        .map(suffix.isEmpty() ? Address::ofCollection : Address::ofRecord);
                if (address.isPresent()) {
                    resource.seed(address.get(), fields);
                    return true;
                }
            }
        }
        return false;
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

    /** What the user's bean keeps by itself is not in it. */
    public synchronized Snapshot snapshot() {
        Snapshot all =
                Snapshot.of(Stream.concat(resources.stream().map(Resource::snapshot), Stream.of(keys.snapshot())));
        return () -> {
            synchronized (this) {
                all.restore();
            }
        };
    }

    private Optional<Route> route(Request request) {
        for (String path : api.readings(request.path()).toList()) {
            for (Endpoint endpoint : endpoints) {
                if (endpoint.takes(request.method()) && endpoint.path().matches(path)) {
                    return endpoint.path()
                            .match(path)
                            .map(variables -> new Route(endpoint.resource(), endpoint.placed(), request, variables));
                }
            }
        }
        return Optional.empty();
    }

    private List<Declaration> declarations() {
        return resources.stream().map(resource -> resource.model().declared()).toList();
    }

    public List<Store> stores() {
        return resources.stream().map(Resource::store).toList();
    }
}
