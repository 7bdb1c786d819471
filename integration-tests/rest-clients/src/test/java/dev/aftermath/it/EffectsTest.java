package dev.aftermath.it;

import static dev.aftermath.Effect.Kind.CANCEL;
import static dev.aftermath.Effect.Kind.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Sandbox;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.ProcessingException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Upstream.class)
class EffectsTest {
    private static final String ORDER = "{\"orderId\":7}";

    /** Has no URL, and shares its config key with {@link Voiding}. */
    @RegisterRestClient(configKey = "billing")
    @Path("/invoices")
    public interface Billing {
        @POST
        String create(@HeaderParam("Idempotency-Key") String key, String json);

        @PUT
        @Path("/{id}")
        String save(@PathParam("id") String id, String json);

        @GET
        String list();
    }

    @RegisterRestClient(configKey = "billing")
    public interface Voiding {
        @POST
        @Path("/invoices/{id}/void")
        String cancel(@PathParam("id") String id);
    }

    /** Has no URL and no declared resource. */
    @RegisterRestClient(configKey = "counter")
    public interface Counter extends Clients.Pinging {}

    @ApplicationScoped
    static class Counting implements Sandbox {
        private final AtomicInteger count = new AtomicInteger();

        @Override
        public String name() {
            return "counter";
        }

        @Override
        public Reply handle(Request request, Handler declared) {
            return Reply.of(200, count.incrementAndGet());
        }

        @Override
        public void reset() {
            count.set(0);
        }
    }

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Explorer explorer;

    @RestClient
    Billing billing;

    @RestClient
    Voiding voiding;

    @RestClient
    Counter counter;

    @RestClient
    InventoryClient inventory;

    @BeforeEach
    void seed() {
        effects.seed(Billing.class, "/invoices", Map.of("orderId", 1));
    }

    @Test
    void theEffectsOfAClientThatSharesItsSandboxMayBeOptional() {
        Explorer once = explorer.depth(1).menu("resets");
        Explorer.Operation bestEffort = trial -> {
            Uni.createFrom()
                    .item(() -> billing.create(trial.id(), ORDER))
                    .onFailure()
                    .recoverWithNull()
                    .await()
                    .indefinitely();
            return Claim.SUCCEEDED;
        };

        assertThat(once.explore(bestEffort).findings()).hasSize(1);
        once.optionalEffects(Billing.class).explore(bestEffort).assertSafe();
    }

    private void withLostReply(Class<?> client, Runnable write) {
        faults.target(client).forFirst(1).losesReply();
        assertThatThrownBy(write::run).isInstanceOf(ProcessingException.class);
        write.run();
    }

    @RepeatedTest(2)
    void eachTestStartsWithItsSeedsAlone() {
        assertThat(billing.list()).isEqualTo("[{\"orderId\":1,\"status\":\"open\",\"id\":\"invoices-1\"}]");
        assertThat(counter.ping()).isEqualTo("1");
        assertThat(effects.all()).isEmpty();

        billing.create("k", ORDER);
        voiding.cancel("invoices-2");
        assertThat(effects.of("rest-client:billing"))
                .extracting(Effect::kind, Effect::identity, Effect::inferred)
                .containsExactly(tuple(CREATE, "7", false), tuple(CANCEL, "7", false));
        assertThat(effects.of(InventoryClient.class)).isEmpty();
    }

    @Test
    void aRetryWithNoKeyIsADuplicate() {
        withLostReply(Billing.class, () -> billing.create(null, ORDER));

        assertThatThrownBy(effects::assertNoViolations)
                .isInstanceOf(AssertionError.class)
                .hasMessage("""
                Expected no duplicate effect and no stale overwrite, but found 1:
                  duplicate_effect at rest-client:billing: 2 records of /invoices were live at once for '7'.
                    CREATE by call 1, POST /invoices -> no reply (loses-reply)
                    CREATE by call 2, POST /invoices -> 201
                Send one Idempotency-Key, made from the business identity, with every attempt.""");
    }

    @Test
    void aRetryWithTheSameKeyIsOneEffect() {
        withLostReply(Billing.class, () -> billing.create("k", ORDER));

        assertThat(effects.of(Billing.class)).hasSize(1);
        effects.assertNoViolations();
    }

    @Test
    void aLateWriteUndoesACancellation() {
        try (ActiveFault late = faults.target(Billing.class).forFirst(1).deliversLate()) {
            assertThatThrownBy(() -> billing.save("a", ORDER)).isInstanceOf(ProcessingException.class);
            billing.save("a", ORDER);
            voiding.cancel("a");
            effects.assertNoViolations();
        }
        assertThatThrownBy(effects::assertNoViolations).hasMessageContaining("""
                  stale_overwrite at rest-client:billing: A write to /invoices for '7' was sent before a cancellation and landed after it.
                    CANCEL by call 3, POST /invoices/{id}/void -> 200
                    CREATE by call 1, PUT /invoices/{id} -> no reply (delivers-late)
                """);
    }

    @Test
    void beforeARealServerEffectsAreInferred() {
        withLostReply(InventoryClient.class, () -> inventory.reserve(501, "k", ORDER));
        inventory.find(501);
        assertThat(effects.of(InventoryClient.class))
                .extracting(Effect::inferred, effect -> effect.after().toString())
                .containsExactly(tuple(true, ORDER));
        effects.assertNoViolations();

        withLostReply(InventoryClient.class, () -> inventory.reserve(502, null, ORDER));
        assertThatThrownBy(effects::assertNoViolations)
                .hasMessageContaining(
                        "The same addition to /items/{id}/reservations took effect more often than the client was told");
    }

    @Test
    void aWriteDeliveredTwiceIsTwoEffects() {
        faults.target(InventoryClient.class).deliversTwice();
        faults.target(Billing.class).deliversTwice();
        inventory.reserve(503, null, ORDER);
        billing.create(null, ORDER);

        assertThat(effects.all()).extracting(Effect::inferred).containsExactly(true, true, false, false);
        assertThatThrownBy(effects::assertNoViolations).hasMessageContaining("but found 2:");
    }

    @Test
    void whatCantBeObservedIsAnErrorAndNoEmptyList() {
        assertThatThrownBy(() -> effects.of("rest-client:biling"))
                .hasMessageStartingWith("'rest-client:biling' is not a target.");
        assertThatThrownBy(() -> effects.of(Clients.Discovered.class))
                .hasMessageStartingWith("rest-client:discovered has no proxy");
        assertThatThrownBy(() -> effects.of("custom:socket"))
                .hasMessage("The effects of custom:socket can't be told: those of tcp are not read.");
        assertThatThrownBy(() -> effects.seed(InventoryClient.class, "/items", "{}"))
                .hasMessage(
                        "rest-client:inventory has no sandbox to seed. Add quarkus.aftermath.sandboxes.inventory.enabled=true.");
    }
}
