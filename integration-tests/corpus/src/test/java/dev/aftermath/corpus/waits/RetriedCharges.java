package dev.aftermath.corpus.waits;

import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.SandboxClient;
import io.smallrye.faulttolerance.api.ExponentialBackoff;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.faulttolerance.Asynchronous;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Charges an order, and backs off for seconds between its attempts. Each way comes with a key and without. */
@Path("/retried-charges")
public class RetriedCharges {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final int ATTEMPTS = 4;

    @RestClient
    SandboxClient payments;

    @Inject
    Vertx vertx;

    private void charge(boolean keyed, String id) {
        payments.charge(keyed ? id : null, new ProviderApi.Charge(id, "goods", 1250));
    }

    @POST
    @Path("annotation/{keyed}/{id}")
    @Retry(delay = 1000, jitter = 0)
    @ExponentialBackoff
    public void byAnnotation(boolean keyed, String id) {
        charge(keyed, id);
    }

    @POST
    @Path("asynchronous/{keyed}/{id}")
    @Asynchronous
    @Retry(delay = 1000, jitter = 0)
    public CompletionStage<String> byAsynchronousAnnotation(boolean keyed, String id) {
        charge(keyed, id);
        return CompletableFuture.completedStage("charged");
    }

    @POST
    @Path("mutiny/{keyed}/{id}")
    public Uni<Void> byMutiny(boolean keyed, String id) {
        return Uni.createFrom()
                .voidItem()
                .invoke(() -> charge(keyed, id))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
                .onFailure()
                .retry()
                .withBackOff(SECOND, SECOND.multipliedBy(8))
                .withJitter(0)
                .atMost(ATTEMPTS - 1);
    }

    /** On an event loop, Quarkus schedules Mutiny's delays with Vert.x. */
    @POST
    @Path("event-loop/{keyed}/{id}")
    public Uni<String> byMutinyOnAnEventLoop(boolean keyed, String id) {
        return Uni.createFrom()
                .completionStage(() -> chargeAside(keyed, id).toCompletionStage())
                .onFailure()
                .retry()
                .withBackOff(SECOND)
                .withJitter(0)
                .atMost(ATTEMPTS - 1);
    }

    private Future<String> chargeAside(boolean keyed, String id) {
        return vertx.executeBlocking(() -> {
            charge(keyed, id);
            return "charged";
        });
    }

    @POST
    @Path("sleep/{keyed}/{id}")
    public void bySleeping(boolean keyed, String id) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                charge(keyed, id);
                return;
            } catch (ProcessingException | WebApplicationException failure) {
                if (attempt == ATTEMPTS) {
                    throw failure;
                }
                Thread.sleep(1000L << attempt);
            }
        }
    }

    @POST
    @Path("timer/{keyed}/{id}")
    public CompletionStage<String> byTimer(boolean keyed, String id) {
        return attempt(keyed, id, ATTEMPTS).toCompletionStage();
    }

    private Future<String> attempt(boolean keyed, String id, int left) {
        return chargeAside(keyed, id)
                .recover(failure -> left == 1
                        ? Future.failedFuture(failure)
                        : Future.future(due -> vertx.setTimer(2000, due::complete))
                                .compose(due -> attempt(keyed, id, left - 1)));
    }
}
