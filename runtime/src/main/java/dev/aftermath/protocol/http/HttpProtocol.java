package dev.aftermath.protocol.http;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.history.Headers;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.RequestHead;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** HTTP, with the operations that the client declares. */
public final class HttpProtocol implements Protocol {

    /** A method and a {@code @Path} template. */
    public record Operation(String method, PathTemplate path, String name) {
        public Operation(String method, PathTemplate path) {
            this(method, path, Secrets.declaredOperation(method + " " + path));
        }
    }

    private static final Set<String> SAFE_METHODS = Set.of("GET", "HEAD", "OPTIONS", "TRACE");

    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[^/?]*");

    private final List<Operation> operations;
    private final HttpSemantics semantics;
    private volatile @Nullable Route withoutHttp2;

    public HttpProtocol(List<Operation> operations) {
        this(operations, HttpSemantics.Roles.BY_METHOD);
    }

    public HttpProtocol(List<Operation> operations, HttpSemantics.Roles roles) {
        semantics = new HttpSemantics(roles);
        this.operations = operations.stream()
                .sorted(Comparator.comparing(Operation::path, PathTemplate.MOST_SPECIFIC_FIRST))
                .toList();
    }

    @Override
    public String name() {
        return "http";
    }

    @Override
    public Optional<String> unsupportedReason(Fault fault) {
        return fault.action() instanceof Action.FailsWith
                ? Optional.of("HTTP has statuses, not error codes. Use http().respondsWith(status)")
                : Optional.empty();
    }

    @Override
    public HttpSemantics semantics() {
        return semantics;
    }

    @Override
    public Set<String> operations() {
        return operations.stream().map(this::nameOf).collect(Collectors.toUnmodifiableSet());
    }

    /** What its calls are named. Operations that look the same on the wire share one name. */
    public String nameOf(Operation operation) {
        return operations.stream()
                .filter(each ->
                        each.method().equals(operation.method()) && each.path().sameShapeAs(operation.path()))
                .findFirst()
                .orElse(operation)
                .name();
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new Http1Framer(connection, this, true);
    }

    boolean lacksHttp2(Route route) {
        return route.equals(withoutHttp2);
    }

    void noteLackOfHttp2(Route route) {
        withoutHttp2 = route;
    }

    /** Describes a request for {@code target}, which is its path and query as sent, or its whole URL. */
    public RequestHead describe(String method, String target, String basePath, Headers headers, int size) {
        String path = relative(originForm(target), basePath);
        int query = path.indexOf('?');
        return new RequestHead(
                method,
                path,
                name(method, query < 0 ? path : path.substring(0, query)),
                !SAFE_METHODS.contains(method),
                headers,
                size);
    }

    /** The scheme and authority of a target in absolute form, and nothing for any other. */
    static String origin(String target) {
        if (target.startsWith("/")) {
            return "";
        }
        Matcher origin = ORIGIN.matcher(target);
        return origin.lookingAt() ? origin.group() : "";
    }

    private static String originForm(String target) {
        String origin = origin(target);
        String rest = target.substring(origin.length());
        return origin.isEmpty() || rest.startsWith("/") ? rest : "/" + rest;
    }

    private static String relative(String target, String basePath) {
        if (basePath.isEmpty() || !target.startsWith(basePath)) {
            return target;
        }
        String rest = target.substring(basePath.length());
        if (rest.isEmpty() || rest.startsWith("?")) {
            return "/" + rest;
        }
        return rest.startsWith("/") ? rest : target;
    }

    private String name(String method, String path) {
        for (Operation operation : operations) {
            if (operation.method().equals(method) && operation.path().matches(path)) {
                return operation.name();
            }
        }
        return Secrets.guessedOperation(method, path);
    }
}
