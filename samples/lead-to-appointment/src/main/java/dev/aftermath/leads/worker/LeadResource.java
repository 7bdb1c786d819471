package dev.aftermath.leads.worker;

import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/leads")
public class LeadResource {

    private static final List<String> STATUSES = List.of(Intent.OPEN, Intent.PRIORITY, Intent.CLOSED);

    private final AppointmentWorker worker;

    LeadResource(AppointmentWorker worker) {
        this.worker = worker;
    }

    /** Answers 202 once the delivery is durable, and the same for a repeated one. */
    @POST
    @ResponseStatus(202)
    public Progress submit(@HeaderParam("Delivery-Id") @Nullable String deliveryId, @Nullable Intent intent) {
        if (deliveryId == null || deliveryId.isBlank()) {
            throw badRequest("Send a Delivery-Id header, the same on every redelivery.");
        }
        if (intent == null || !isComplete(intent)) {
            throw badRequest(
                    "Send lead_id, slot, display_name, a version from 1, and a status out of " + STATUSES + ".");
        }
        worker.receive(intent, deliveryId);
        return worker.latestJob(intent.leadId())
                .map(Progress::of)
                .orElseThrow(() -> badRequest("That Delivery-Id was used for another lead. Send a new one."));
    }

    @GET
    @Path("/{lead}")
    public Progress progress(String lead) {
        return worker.latestJob(lead).map(Progress::of).orElseThrow(NotFoundException::new);
    }

    private static boolean isComplete(Intent intent) {
        return Stream.of(intent.leadId(), intent.slot(), intent.displayName(), intent.status())
                        .allMatch(text -> text != null && !text.isBlank())
                && intent.version() > 0
                && STATUSES.contains(intent.status());
    }

    private static BadRequestException badRequest(String remedy) {
        return new BadRequestException(
                Response.status(400).type(MediaType.TEXT_PLAIN).entity(remedy).build());
    }
}
