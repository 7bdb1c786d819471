package dev.aftermath.it;

import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.microprofile.faulttolerance.ExecutionContext;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.FallbackHandler;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** A user's own worker, with its own names for the clients, that leaves its retries to fault tolerance. */
@Dependent
public class OneLeadWorker implements Worker {
    @Consumes("application/json")
    public interface Items {
        @PUT
        @Path("/items/{lead}")
        @Retry(retryOn = Throwable.class, jitter = 0)
        @Timeout(60_000)
        @Fallback(GiveUp.class)
        String put(@PathParam("lead") String lead, @HeaderParam("Idempotency-Key") String key, String body);

        @GET
        @Path("/state")
        String state();
    }

    @Dependent
    public static class GiveUp implements FallbackHandler<String> {
        @Override
        public String handle(ExecutionContext context) {
            return "gave up";
        }
    }

    @RegisterRestClient(configKey = "people")
    public interface People extends Items {}

    @RegisterRestClient(configKey = "diary")
    public interface Diary extends Items {}

    @RegisterRestClient(configKey = "outbox")
    public interface Outbox extends Items {}

    /** Can't be used on a thread with no request context. */
    @RequestScoped
    public static class Inbox {
        Fact first(Fact earlier, Fact later) {
            return earlier == null ? later : earlier;
        }
    }

    @Inject
    @RestClient
    People people;

    @Inject
    @RestClient
    Diary diary;

    @Inject
    @RestClient
    Outbox outbox;

    @Inject
    Inbox inbox;

    private final Deque<Service> remaining = new ArrayDeque<>(List.of(Service.values()));
    private volatile Fact fact;

    @Override
    public void deliver(Fact delivered, String deliveryId, long tick) {
        fact = inbox.first(fact, delivered);
    }

    @Override
    public Optional<WorkClaim> step(long tick) {
        Items client = switch (remaining.element()) {
            case CRM -> people;
            case CALENDAR -> diary;
            case NOTIFICATIONS -> outbox;
        };
        client.put(fact.leadId(), fact.eventId(), """
                {"lead_id": "L1", "version": 1, "slot": "A", "display_name": "Sample Lead", "status": "open",
                 "crm_id": "crm-1", "booking_id": "calendar-1"}""");
        remaining.remove();
        return claims().stream().filter(claim -> remaining.isEmpty()).findAny();
    }

    @Override
    public OptionalLong nextDue() {
        return fact == null || remaining.isEmpty() ? OptionalLong.empty() : OptionalLong.of(0);
    }

    @Override
    public void restart() {}

    @Override
    public List<WorkClaim> claims() {
        return List.of(new WorkClaim(
                fact.leadId(),
                fact.version(),
                remaining.isEmpty() ? WorkClaim.State.COMPLETE : WorkClaim.State.PENDING,
                0,
                null,
                List.copyOf(remaining)));
    }
}
