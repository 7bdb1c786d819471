package dev.aftermath.devmode;

import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.GET;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** Takes every lead and does nothing, so that a replay has something to find. */
@Dependent
public class IdleWorker implements Worker {

    @RegisterRestClient(configKey = "crm")
    public interface Crm {
        @GET
        String read();
    }

    @RegisterRestClient(configKey = "calendar")
    public interface Calendar extends Crm {}

    @RegisterRestClient(configKey = "notifications")
    public interface Notifications extends Crm {}

    static void refuseVariants(@Observes Scenario scenario) {
        for (Scenario.Mutation mutation : scenario.mutations()) {
            throw scenario.origin().atVariant(mutation.variant(), "There is no variant '" + mutation.variant() + "'.");
        }
    }

    @Override
    public void deliver(Fact fact, String deliveryId, long tick) {}

    @Override
    public Optional<WorkClaim> step(long tick) {
        return Optional.empty();
    }

    @Override
    public OptionalLong nextDue() {
        return OptionalLong.empty();
    }

    @Override
    public void restart() {}

    @Override
    public List<WorkClaim> claims() {
        return List.of();
    }
}
