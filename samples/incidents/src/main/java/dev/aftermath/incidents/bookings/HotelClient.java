package dev.aftermath.incidents.bookings;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@RegisterRestClient(configKey = "hotel")
@Path("/bookings/{id}")
public interface HotelClient {
    record Stay(int nights) {}

    @PUT
    void book(String id, Stay stay);

    /** Answers 404 where there is no booking yet. */
    @DELETE
    void delete(String id);

    /** Cancels the booking if there is one, and makes the hotel refuse this id from now on. */
    @POST
    @Path("/revoke")
    void revoke(String id);
}
