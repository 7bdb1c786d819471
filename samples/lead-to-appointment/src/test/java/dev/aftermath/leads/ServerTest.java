package dev.aftermath.leads;

import static io.restassured.RestAssured.given;
import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import dev.aftermath.Faults;
import dev.aftermath.leads.harness.ScenarioRunner;
import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.CalendarClient;
import dev.aftermath.leads.worker.CrmClient;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.quarkus.appointments.AppointmentServices;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.http.ContentType;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The worker on the wall clock: the endpoint takes a lead, and the scheduler works it off. */
@QuarkusTest
class ServerTest {

    private static final String LEAD = """
            {"lead_id": "L1", "version": 1, "slot": "Tuesday", "display_name": "Sample Customer", "status": "open"}""";

    @Inject
    Faults faults;

    @Inject
    Scheduler scheduler;

    @Inject
    AppointmentServices sandboxes;

    @Inject
    ScenarioRunner runner;

    @Inject
    AppointmentWorker worker;

    @Inject
    Store store;

    @BeforeEach
    void startEmpty() {
        runner.emptyStore();
        sandboxes.standIn();
    }

    @AfterEach
    void leaveTheSteppingToReplays() {
        scheduler.pause();
    }

    private static ValidatableResponse submit(String deliveryId, String body) {
        return given().header("Delivery-Id", deliveryId)
                .contentType(ContentType.JSON)
                .body(body)
                .post("/leads")
                .then();
    }

    @Test
    void aLeadIsBookedThoughAReplyIsLost() {
        faults.target(CalendarClient.class).forFirst(1).losesReply();
        submit("D1", LEAD).statusCode(202).body("state", equalTo("pending"));
        submit("D1", LEAD).statusCode(202);
        scheduler.resume();
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> when().get("/leads/L1").then().body("state", equalTo("complete")));
        assertThat(faults.target(CalendarClient.class).traffic().count()).isEqualTo(2);
        faults.target(CalendarClient.class).traffic().assertSameHeader("Idempotency-Key");
    }

    @Test
    void eachRequestInTheManualIsAnsweredWithTheLeadsState() throws IOException {
        for (List<String> arguments : Manual.commands("curl")) {
            sendAsCurlWould(arguments)
                    .statusCode(arguments.contains("-d") ? 202 : 200)
                    .body("lead_id", equalTo("L1"), "state", equalTo("pending"));
        }
    }

    /** The address comes first, and then any number of {@code -H} and one {@code -d}. */
    private static ValidatableResponse sendAsCurlWould(List<String> arguments) {
        assertThat(arguments.get(0)).startsWith("localhost:8080/");
        RequestSpecification request = given();
        for (int i = 1; i < arguments.size(); i += 2) {
            String value = arguments.get(i + 1);
            switch (arguments.get(i)) {
                case "-H" -> request.header(value.split(": ")[0], value.split(": ")[1]);
                case "-d" -> request.body(value);
                default -> throw new AssertionError("This test doesn't know curl's option " + arguments.get(i));
            }
        }
        String path = arguments.get(0).replace("localhost:8080", "");
        return request.request(arguments.contains("-d") ? "POST" : "GET", path).then();
    }

    @Test
    void aRedirectMakesItsJobWaitAndHoldsUpNoOther() {
        faults.target(CrmClient.class).http().forFirst(1).respondsWith(307).header("Retry-After", "60");
        submit("D1", LEAD).statusCode(202);
        submit("D2", LEAD.replace("L1", "L2")).statusCode(202);
        InstantSource clock = InstantSource.fixed(Instant.EPOCH);
        assertThat(worker.step(clock).map(Job::nextDue)).contains(60L);
        assertThat(worker.step(clock).map(job -> job.intent().leadId())).contains("L2");
    }

    @ParameterizedTest
    @CsvSource({"journal_mode, wal", "synchronous, 1", "fullfsync, 1", "busy_timeout, 3000"})
    void theStoreHasTheSettingsThatTheManualNames(String pragma, String value) {
        List<String> found = store.use(tables -> tables.sql().list("PRAGMA " + pragma, row -> row.getString(1)));
        assertThat(found).containsExactly(value);
    }

    @Test
    void badRequestsSayWhatToSend() {
        submit("", LEAD).statusCode(400).body(containsString("Send a Delivery-Id header"));
        submit("D1", "{}").statusCode(400).body(containsString("Send lead_id, slot, display_name"));
        submit("D1", LEAD.replace("open", "won")).statusCode(400).body(containsString("[open, priority, closed]"));
        when().get("/leads/L1").then().statusCode(404);
    }
}
