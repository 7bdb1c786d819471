package dev.aftermath.incidents.bookings;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Books a room. Where that fails, it cancels the order, undoes the booking, and answers 409. */
@Path("/trips")
public class Trips {
    private final HotelClient hotel;
    private final Set<String> cancelledOrders = ConcurrentHashMap.newKeySet();

    Trips(@RestClient HotelClient hotel) {
        this.hotel = hotel;
    }

    /** Takes "not found" for "undone", though the booking may still be on its way. */
    @POST
    @Path("/buggy/{orderId}")
    public Response buggy(String orderId) {
        return bookOrUndo(orderId, () -> {
            try {
                hotel.delete(orderId);
            } catch (WebApplicationException refused) {
                if (refused.getResponse().getStatus() != 404) {
                    throw refused;
                }
            }
        });
    }

    /** Leaves a mark at the hotel, which turns the booking away whenever it comes. */
    @POST
    @Path("/fixed/{orderId}")
    public Response fixed(String orderId) {
        return bookOrUndo(orderId, () -> hotel.revoke(orderId));
    }

    private Response bookOrUndo(String orderId, Runnable undo) {
        // A cancelled order stays cancelled: an earlier undo may yet arrive, and would take a new booking with it.
        if (!cancelledOrders.contains(orderId)) {
            try {
                hotel.book(orderId, new HotelClient.Stay(2));
                return Response.status(Response.Status.CREATED).build();
            } catch (ProcessingException | WebApplicationException failed) {
                cancelledOrders.add(orderId);
            }
        }
        undo.run();
        return Response.status(Response.Status.CONFLICT).build();
    }
}
