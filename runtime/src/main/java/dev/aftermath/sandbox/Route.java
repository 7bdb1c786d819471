package dev.aftermath.sandbox;

import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.history.PathTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** One kind of request that a resource answers. */
record Route(
        Resource resource,
        String method,
        PathTemplate path,
        boolean namesRecord,
        BiFunction<Request, Address, Reply> answer) {
    /** A {@code cancel} request comes first, so that it wins over an equal route. */
    static List<Route> of(Resource resource) {
        PathTemplate collection = new PathTemplate(resource.declared().path());
        // Named apart from any variable of the collection's own, which may be {id}.
        PathTemplate record = new PathTemplate(resource.declared().path() + "/{record.id}");
        List<Route> routes = new ArrayList<>();
        resource.declared()
                .cancel()
                .map(request -> request.split("\\s+", 2))
                .ifPresent(words -> routes.add(new Route(
                        resource,
                        words[0].toUpperCase(Locale.ROOT),
                        new PathTemplate(words[1]),
                        true,
                        resource::cancel)));
        routes.addAll(List.of(
                new Route(resource, "POST", collection, false, resource::create),
                new Route(resource, "GET", collection, false, resource::list),
                new Route(resource, "GET", record, true, resource::read),
                new Route(resource, "PUT", record, true, resource::replace),
                new Route(resource, "PATCH", record, true, resource::patch),
                new Route(resource, "DELETE", record, true, resource::delete)));
        return routes;
    }

    boolean matches(Request request) {
        return method.equals(request.method()) && path.matches(request.path());
    }

    Address address(Request request) {
        Map<String, String> variables = path.match(request.path()).orElseThrow();
        return namesRecord ? Address.ofRecord(variables) : Address.ofCollection(variables);
    }
}
