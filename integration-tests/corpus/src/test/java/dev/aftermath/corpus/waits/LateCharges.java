package dev.aftermath.corpus.waits;

import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.SandboxClient;
import jakarta.annotation.PreDestroy;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Charges that outlast the request, or the caller's patience. */
@Path("/late-charges")
public class LateCharges {
    private final ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();

    @RestClient
    SandboxClient payments;

    private void charge(String key, String id) {
        payments.charge(key, new ProviderApi.Charge(id, "goods", 1250));
    }

    @POST
    @Path("afterwards/{keyed}/{id}")
    public void chargeAfterwards(boolean keyed, String id) {
        chargeIn(150, keyed ? id : null, id);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
    private void chargeIn(long millis, String key, String id) {
        later.schedule(
                () -> {
                    try {
                        charge(key, id);
                    } catch (ProcessingException | WebApplicationException failure) {
                        chargeIn(5000, key, id);
                    }
                },
                millis,
                TimeUnit.MILLISECONDS);
    }

    /** Answers a time-out with this status, and any other failure with 503. */
    @POST
    @Path("timed/{status}/{id}")
    public Response chargeInTime(int status, String id) {
        try {
            chargeWithTimeOut(id);
            return Response.ok().build();
        } catch (TimeoutException late) {
            return Response.status(status).build();
        }
    }

    @Timeout(5000)
    void chargeWithTimeOut(String id) {
        charge(id, id);
    }

    /** Answers the provider's 409 with this status. */
    @POST
    @Path("conflict/{status}/{id}")
    public Response chargeDespiteAConflict(int status, String id) {
        try {
            charge(id, id);
            return Response.ok().build();
        } catch (WebApplicationException refused) {
            return Response.status(refused.getResponse().getStatus() == 409 ? status : 503)
                    .build();
        }
    }

    @POST
    @Path("many/{count}/{unkeyed}/{id}")
    public void chargeMany(int count, int unkeyed, String id) {
        for (int item = 1; item <= count; item++) {
            payments.charge(item == unkeyed ? null : id + "-" + item, new ProviderApi.Charge(id, "item-" + item, 100));
        }
    }

    @PreDestroy
    void stop() {
        later.shutdownNow();
    }
}
