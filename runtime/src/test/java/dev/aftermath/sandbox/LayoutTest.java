package dev.aftermath.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import dev.aftermath.sandbox.api.Operation;
import dev.aftermath.sandbox.schema.JavaTypes;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes that clients' interfaces have. */
class LayoutTest extends Calling {
    private final ObjectMapper json = new ObjectMapper();
    private final JavaTypes types = new JavaTypes(json);

    record Charge(long id, String orderId) {}

    record Outcome(List<String> errors, boolean cancelled) {}

    private Operation method(String line, Class<?> returned) {
        String[] words = line.split(" ", 2);
        return Operation.plain(words[0], new PathTemplate(words[1]), types.schemaOf(json.constructType(returned)));
    }

    private void client(Operation... methods) {
        start(Api.of(List.of(methods)).calledAt("/v1"), Idempotency.USUAL);
    }

    @ParameterizedTest
    @CsvSource({
        "/charges/by-order/{order}, /charges/by-order/",
        "/charges, /charges?orderId=",
        "/charges/find, /charges/find?order_id=",
        "/charge-of/{order}, /charge-of/"
    })
    void aLookupFindsOnlyWhatWasCreated(String template, String lookup) {
        client(method("POST /charges", Charge.class), method("GET " + template, Charge.class));
        assertThat(status("GET " + lookup + "7", "")).isEqualTo(404);

        String created = text("POST /charges", "{'orderId':'7'}");
        assertThat(text("GET " + lookup + "7", "")).isEqualTo(created.replace("201 ", "200 "));
        assertThat(status("GET " + lookup + "8", "")).isEqualTo(404);
    }

    @Test
    void aLookupOfAListHasTheRecordsThatMatch() {
        client(
                method("POST /charges", Charge.class),
                method("GET /orders/{id}/charges", Charge[].class),
                method("POST /charges/search", Charge[].class));
        String created = text("POST /charges", "{'orderId':'7'}").replace("201 ", "");
        send("POST /charges", "{'orderId':'8'}");

        assertThat(text("GET /orders/7/charges", "")).isEqualTo("200 [" + created + "]");
        assertThat(text("POST /charges/search", "{'orderId':'7'}")).isEqualTo("200 [" + created + "]");
        assertThat(text("GET /orders/9/charges", "")).isEqualTo("200 []");
    }

    @Test
    void aReadThatSharesOnlyItsTypeIsNoLookup() {
        client(
                method("POST /charges", Charge.class),
                method("GET /quotes/{id}", Charge.class),
                method("GET /charges/preview", Charge.class));

        assertThat(status("GET /quotes/7", "")).isEqualTo(200);
        assertThat(status("GET /charges/preview?orderId=7", "")).isEqualTo(200);
    }

    @Test
    void theIdOfAnOwnerIsNotThatOfItsParts() {
        client(method("POST /orders/{id}/charges", Charge.class));
        send("POST /orders/7/charges", "{}");
        send("POST /orders/7/charges", "{}");

        assertThat(effects()).extracting(RecordChange::live).containsExactly(1, 1);
    }

    @Test
    void aSecondCreationUnderTheClientsOwnIdIsADuplicate() {
        client(method("POST /payments/{orderId}", Object.class), method("GET /payments/{orderId}", Object.class));
        assertThat(status("GET /payments/7", "")).isEqualTo(404);
        send("POST /payments/7", "{'n':1}");
        send("POST /payments/7", "{'n':2}");

        assertThat(text("GET /payments/7", "")).isEqualTo("200 {'n':1,'id':'7'}");
        assertThat(effects()).extracting(RecordChange::live).containsExactly(1, 2);
    }

    @Test
    void theBasePathIsNoVariable() {
        client(method("GET /{id}", Object.class), method("GET /{group}/{id}", Object.class));

        assertThat(text("GET /7", "")).isEqualTo("200 {'id':'7'}");
    }

    @Test
    void aPlainReplyReadsAsASuccess() {
        client(
                method("GET /accounts/{id}/balance", long.class),
                method("POST /accounts/{id}/debit", boolean.class),
                method("POST /checks", Outcome.class));

        assertThat(text("GET /accounts/77/balance", "")).isEqualTo("200 1");
        assertThat(text("POST /accounts/77/debit", "{}")).isEqualTo("200 true");
        assertThat(text("POST /checks", "{}")).isEqualTo("201 {'errors':[],'cancelled':false}");
    }

    @Test
    void aPathWithNoIdIsOneRecord() {
        client(method("GET /settings", Object.class), method("PATCH /settings", Object.class));
        sandbox.seed("/settings", "{\"a\":1}");
        send("PATCH /settings", "{'b':2}");

        assertThat(text("GET /settings", "")).isEqualTo("200 {'a':1,'b':2}");
    }
}
