package dev.aftermath.incidents.waiters;

import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.ConnectionPoolTooBusyException;
import io.vertx.mutiny.sqlclient.Pool;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ServiceUnavailableException;

@Path("/stock")
public class Stock {
    private final Pool unbounded;
    private final Pool bounded;

    Stock(@ReactiveDataSource("buggy-stock") Pool unbounded, @ReactiveDataSource("stock") Pool bounded) {
        this.unbounded = unbounded;
        this.bounded = bounded;
    }

    @GET
    @Path("/buggy")
    public Uni<Integer> buggy() {
        return query(unbounded);
    }

    @GET
    @Path("/fixed")
    public Uni<Integer> fixed() {
        return query(bounded)
                .onFailure(ConnectionPoolTooBusyException.class)
                .transform(busy -> new ServiceUnavailableException(1L, busy));
    }

    private static Uni<Integer> query(Pool pool) {
        return pool.query("SELECT 1")
                .execute()
                .map(rows -> rows.iterator().next().getInteger(0));
    }
}
