package dev.aftermath.corpus.consumer;

import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.reactive.messaging.Channel;

/** Accepts a shipment, which a Kafka consumer then stores. */
@Path("/shipments")
public class Shipments {
    @Channel("fragile-out")
    MutinyEmitter<String> fragile;

    @Channel("retrying-out")
    MutinyEmitter<String> retrying;

    @Channel("billing-out")
    MutinyEmitter<String> billing;

    @POST
    @Path("billed/{mode}/{id}")
    public Response toBilling(String mode, String id) {
        billing.sendAndAwait(mode + " " + id);
        return Response.accepted().build();
    }

    @POST
    @Path("fragile/{id}")
    public Response toFragileConsumer(String id) {
        fragile.sendAndAwait(id);
        return Response.accepted().build();
    }

    @POST
    @Path("retrying/{id}")
    public Response toRetryingConsumer(String id) {
        retrying.sendAndAwait(id);
        return Response.accepted().build();
    }
}
