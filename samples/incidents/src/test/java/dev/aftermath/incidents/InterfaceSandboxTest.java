package dev.aftermath.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Finding;
import io.quarkus.rest.client.reactive.jackson.ClientObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.FormParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HEAD;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestResponse;
import org.junit.jupiter.api.Test;

/** A sandbox that is made from nothing but a client's interface. */
@QuarkusTest
class InterfaceSandboxTest {
    public enum Status {
        DECLINED,
        @JsonProperty("authorized")
        HELD,
        CAPTURED
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Card.class, name = "card"))
    public interface Source {}

    public record Card(int lastDigits) implements Source {}

    public record Payment(
            UUID id,
            long cents,
            Status status,
            Map<String, String> metadata,
            Instant createdAt,
            Source source,
            Optional<String> failureReason,
            Payment parent) {}

    public record Page<T>(List<T> data, boolean hasMore) {}

    public record Product(
            String sku,
            BigDecimal price,
            Currency currency,
            boolean available,
            Duration deliveryTime,
            @JsonFormat(pattern = "dd.MM.yyyy") LocalDate since) {}

    public record Receipt(long documentId, String title) {}

    public interface Catalog {
        @GET
        @Path("/products/{sku}")
        Product product(String sku);
    }

    @RegisterRestClient(configKey = "gateway")
    public interface Gateway extends Catalog {
        @ClientObjectMapper
        static ObjectMapper mapper(ObjectMapper usual) {
            return usual.copy()
                    .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        }

        @POST
        @Path("/payments")
        RestResponse<Payment> pay(
                @HeaderParam("Idempotency-Key") String key,
                @FormParam("cents") long cents,
                @FormParam("metadata[order_id]") String order,
                @FormParam("token") String token);

        @POST
        @Path("/payments/{id}/capture")
        Uni<Payment> capture(UUID id);

        @POST
        @Path("/payments/{id}/refund")
        void refund(UUID id, @HeaderParam("Idempotency-Key") String key);

        @GET
        @Path("/payments")
        Page<Payment> find(@QueryParam("metadata[order_id]") String order, @QueryParam("limit") int limit);

        @HEAD
        @Path("/payments/{id}")
        Response exists(UUID id);

        @DELETE
        @Path("/payments/{id}")
        void delete(UUID id);

        @POST
        @Path("/receipts")
        @Consumes(MediaType.MULTIPART_FORM_DATA)
        Receipt upload(@FormParam("title") String title, @FormParam("file") byte[] file);

        @POST
        @Path("/tickets")
        Long ticket(Map<String, String> ticket);

        @PUT
        @Path("/holds/{order}")
        void hold(String order, @HeaderParam("If-None-Match") String unless, Map<String, Integer> hold);
    }

    @RestClient
    Gateway gateway;

    @Inject
    Effects effects;

    @Inject
    Faults faults;

    @Inject
    Explorer explorer;

    @Test
    void repliesAreOfTheClientsOwnTypes() {
        RestResponse<Payment> created = gateway.pay(null, 1999, "7", "not in a reply");
        Payment payment = created.getEntity();

        assertThat(payment).hasNoNullFieldsOrProperties();
        assertThat(payment)
                .extracting(Payment::cents, Payment::status, Payment::metadata, Payment::failureReason)
                .containsExactly(1999L, Status.HELD, Map.of("order_id", "7"), Optional.empty());
        assertThat(created.getHeaderString("Location")).isEqualTo("/gateway/payments/" + payment.id());
        assertThat(gateway.capture(payment.id())
                        .await()
                        .atMost(Duration.ofMinutes(1))
                        .status())
                .isEqualTo(Status.CAPTURED);
        assertThat(gateway.find("7", 10).data()).extracting(Payment::id).containsExactly(payment.id());
        assertThat(gateway.find("8", 10)).isEqualTo(new Page<>(List.of(), false));
        assertThat(gateway.exists(payment.id()).getHeaderString("ETag")).isNotEmpty();

        gateway.delete(payment.id());
        assertThatThrownBy(() -> gateway.refund(payment.id(), null)).hasMessageContaining("404");
        assertThat(effects.of(Gateway.class))
                .extracting(Effect::kind)
                .containsExactly(Effect.Kind.CREATE, Effect.Kind.UPDATE, Effect.Kind.CANCEL);
    }

    @Test
    void whatTheClientOnlyReadsIsThere() {
        assertThat(gateway.product("book"))
                .hasNoNullFieldsOrProperties()
                .extracting(Product::sku, Product::available)
                .containsExactly("book", true);
    }

    @Test
    void aMultipartUploadIsARecord() {
        Receipt first = gateway.upload("March", new byte[] {-1, 0});

        assertThat(first.title()).isEqualTo("March");
        assertThat(gateway.upload("April", new byte[] {1}).documentId()).isNotEqualTo(first.documentId());
    }

    @Test
    void aPlainValueThatACreationReturnsIsItsId() {
        assertThat(gateway.ticket(Map.of()))
                .hasToString(effects.all().get(0).after().path("id").asText());
    }

    @Test
    void aDuplicateIsSeenWithNoIdentity() {
        faults.target(Gateway.class).forFirst(1).losesReply();
        assertThatThrownBy(() -> gateway.pay(null, 1, "7", "t")).isInstanceOf(ProcessingException.class);
        gateway.pay(null, 1, "7", "t");

        assertThatThrownBy(effects::assertNoViolations).hasMessageContaining("duplicate_effect");
    }

    @Test
    void anActionThatIsRepeatedWithNoKeyIsFound() {
        assertThat(findings(order -> gateway.refund(
                        gateway.pay(order, 1, order, "t").getEntity().id(), null)))
                .containsOnly("wrong_state");
        assertThat(findings(order -> gateway.refund(
                        gateway.pay(order, 1, order, "t").getEntity().id(), "refund-" + order)))
                .isEmpty();
    }

    @Test
    void aConditionalWriteIsAppliedOnce() {
        gateway.hold("7", "*", Map.of("cents", 1));

        assertThatThrownBy(() -> gateway.hold("7", "*", Map.of("cents", 2))).hasMessageContaining("412");
        assertThat(effects.all()).hasSize(1);
    }

    private List<String> findings(Consumer<String> calls) {
        return explorer
                .menu("loses-reply")
                .explore(trial -> {
                    try {
                        calls.accept(trial.id());
                        return Claim.SUCCEEDED;
                    } catch (ProcessingException | WebApplicationException failed) {
                        return Claim.UNKNOWN;
                    }
                })
                .findings()
                .stream()
                .map(Finding::kind)
                .toList();
    }
}
