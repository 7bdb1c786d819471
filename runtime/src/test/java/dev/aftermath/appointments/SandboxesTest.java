package dev.aftermath.appointments;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Sandbox;
import dev.aftermath.appointments.engine.LogicalTime;
import dev.aftermath.appointments.services.Sandboxes;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.sandbox.api.Idempotency;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxesTest {
    private final Sandboxes sandboxes = new Sandboxes(Service::word, new Recorder(History.whole(new LogicalTime())));

    private Sandbox.Reply call(Service service, String method, String path, String key, String body) {
        return sandboxes.handle(
                service,
                new Sandbox.Request(method, path, key.isEmpty() ? Map.of() : Map.of(Idempotency.KEY, key), body, 0));
    }

    private static String body(String lead, int version) {
        return "{\"lead_id\":\"" + lead + "\",\"version\":" + version
                + ",\"slot\":\"A\",\"display_name\":\"N\",\"status\":\"open\",\"other\":1}";
    }

    @Test
    void aPutReplacesAllActiveRowsUnderTheFirstOnesId() {
        call(Service.CRM, "POST", "/items", "same", body("L1", 1));
        assertThat(call(Service.CRM, "POST", "/items", "same", body("L1", 1))
                        .body()
                        .get("items"))
                .hasSize(2);
        assertThat(call(Service.CRM, "PUT", "/items/L1", "k", body("L1", 2)).body())
                .hasToString(
                        "{\"items\":[{\"id\":\"crm-1\",\"lead_id\":\"L1\",\"version\":2,\"slot\":\"A\",\"display_name\":\"N\",\"status\":\"open\",\"operator_tags\":[],\"active\":true}],\"effect\":\"update\"}");
        JsonNode state = call(Service.CRM, "GET", "/state", "", "").body();
        assertThat(state.get("items").findValuesAsText("active")).containsExactly("true", "false");
        assertThat(state.findValuesAsText("effect")).containsExactly("create", "create", "update");
    }

    @ParameterizedTest
    @CsvSource({"CALENDAR, cancel", "NOTIFICATIONS, withdraw"})
    void aDeleteDeactivatesOnce(Service service, String effect) {
        call(service, "PUT", "/items/L1", "a", body("L1", 1));
        assertThat(Stream.of("b", "b", "c")
                        .map(key -> call(service, "DELETE", "/items/L1", key, body("L1", 2))
                                .body()
                                .get("effect")
                                .asText()))
                .containsExactly(effect, effect, "noop");
        assertThat(call(service, "GET", "/items/L1", "", "").body().get("items"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "PUT, /items/L1, '', 2, 400",
        "PUT, /items/L1, first, 3, 409",
        "PUT, /items/L1, other, 1, 409",
        "DELETE, /items/L1, other, 1, 409",
        "PUT, /items/L2, other, 2, 400",
        "PUT, /items/%zz, other, 2, 400",
        "PATCH, /items/L1, other, 2, 404"
    })
    void aRefusedWriteChangesNothing(String method, String path, String key, int version, int status) {
        JsonNode items = call(Service.CRM, "PUT", "/items/L1", "first", body("L1", 2))
                .body()
                .get("items");
        assertThat(call(Service.CRM, method, path, key, body("L1", version)).status())
                .isEqualTo(status);
        assertThat(call(Service.CRM, "GET", "/items/L1", "", "").body().get("items"))
                .isEqualTo(items);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{\"lead_id\":\"L1\",\"version\":1}"})
    void aBodyThatIsNoRowIsRefused(String body) {
        assertThat(call(Service.CRM, "POST", "/items", "", body).status()).isEqualTo(400);
    }

    @Test
    void aLeadMayBeAnAddress() {
        assertThat(call(Service.CRM, "PUT", "/items/zo%C3%AB+1%2F2@example.test", "k", body("zoë+1/2@example.test", 1))
                        .status())
                .isEqualTo(200);
    }
}
