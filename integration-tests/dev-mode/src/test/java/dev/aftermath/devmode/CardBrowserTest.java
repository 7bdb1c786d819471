package dev.aftermath.devmode;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import io.quarkus.test.QuarkusDevModeTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A person's whole loop on the card, in Chromium. It is compiled and run by -Pservers, and leaves screenshots in target. */
class CardBrowserTest {

    private static final DevApp APP = new DevApp(IdleWorker.class);

    @RegisterExtension
    static final QuarkusDevModeTest DEV_MODE = APP.devMode;

    private static final Path SCENARIO = Path.of("../rest-clients/src/test/scenarios/lost-contact-reply.yaml");

    private static Card card;

    @Test
    void breakItByHand() throws Exception {
        card = new Card(APP);
        card.open();
        beToldOfWrongInputAtItsField();
        narrowAFaultThatNeedsAMoment();
        applyAFaultAndSeeItsVerdict();
        seeRequestsAndEffects();
        healExploreAndExport();
        orderDuringAnExplorationAndStopIt();
        exploreTheCodeAsItIsNow();
        seeARaceInLanes();
        replayAScenarioFile();
        replayAPastedScenarioAndALargeOne();
        seeARecordBeforeAndAfter();
        stayResponsiveAfterManyCalls();
    }

    /** Dev mode stops at the end of the test. */
    @AfterAll
    static void theCardSaysThatDevModeHasStopped() {
        try (Card left = card) {
            assertThat(left.whole).containsText("dev mode has stopped");
            assertThat(left.locator("main")).hasAttribute("inert", "");
        }
    }

    private void beToldOfWrongInputAtItsField() {
        card.type("Target", "rest-client:payments");
        card.type("Fault", "loses-reply");
        refuses("First", "1-", "Enter a whole number from 1.", "");
        refuses("First", "1.5", "Enter a whole number from 1.", "");
        refuses("Calls", "POTS /charges", "Enter a method and a path, such as", "");
        refuses("Fault", "looses-reply", "Choose a fault from the list.", "loses-reply");
        refuses("Fault", "", "Choose a fault from the list.", "loses-reply");
        refuses("Target", "", "Choose a target from the list.", "rest-client:payments");
        // Calls on one socket keep their order, so a fault that was sent would be there by now.
        Assertions.assertThat(card.export()).content().doesNotContain("## Faults");
    }

    private void refuses(String label, String wrong, String message, String right) {
        card.type(label, wrong);
        card.click("vaadin-button", "Apply");
        assertThat(card.field(label).getByText(message).last()).isVisible();
        card.type(label, right);
    }

    private void narrowAFaultThatNeedsAMoment() {
        Locator text = card.locator("aftermath-fault-form code");
        List<String> flags = List.of("Only writes", "Only on open connections");
        card.type("Target", "rest-client:payments");
        card.type("Fault", "ends-stream");
        flags.forEach(flag -> card.click("vaadin-checkbox", flag));
        assertThat(text).hasText("ends-stream at:after-messages:1 writes on-open-connections");
        flags.forEach(flag -> card.click("vaadin-checkbox", flag));
        assertThat(text).hasText("ends-stream at:after-messages:1");
    }

    private void applyAFaultAndSeeItsVerdict() throws Exception {
        card.type("Target", "rest-client:payments");
        card.type("Fault", "loses-reply");
        card.type("Calls", "POST /charges");
        card.type("First", "1");
        card.click("vaadin-button", "Apply");
        assertThat(card.locator("aftermath-targets")).containsText("It has not struck yet.");
        APP.send("POST", "/orders/7");
        assertThat(card.whole)
                .containsText(
                        "The fault 'loses-reply on:\"POST /charges\" first:1' on rest-client:payments struck once.");
        card.shoot("targets");
        card.click("vaadin-button", "Apply");
        card.click("vaadin-button", "Apply");
        assertThat(card.locator("qui-alert")).containsText("is still open on the same calls");
        card.type("Calls", "GET /charges");
        card.click("vaadin-button", "Apply");
        assertThat(card.whole).containsText("Heal everything (3)");
        card.locator("tr:has-text('GET /charges') vaadin-button").click();
        assertThat(card.whole).containsText("Heal everything (2)");
        Locator target = card.locator("tr:has-text('faulted')");
        assertThat(target).containsText("POST /charges");
        assertThat(target).not().containsText("GET /charges");
    }

    private void seeRequestsAndEffects() throws Exception {
        card.click("vaadin-tab", "Requests");
        assertThat(card.whole).containsText("no reply");
        card.locator("summary").first().click();
        assertThat(card.whole).containsText("X-Note: <img src=x");
        assertThat(card.whole).containsText("Authorization: ***");
        assertThat(card.locator("img")).hasCount(0);
        card.shoot("requests");
        card.click("vaadin-tab", "Effects");
        assertThat(card.whole).containsText("duplicate_effect at rest-client:payments");
        assertThat(card.whole).not().containsText("s3cret");
        APP.garble("rest-client:payments");
        assertThat(card.locator("qui-alert")).containsText("Calls and effects at rest-client:payments are missing");
        card.shoot("effects");
    }

    private void healExploreAndExport() throws IOException {
        card.click("vaadin-button", "Heal everything (2)");
        card.click("vaadin-tab", "Targets");
        assertThat(card.whole).containsText("never struck");
        assertThat(card.locator("aftermath-fault-form code")).containsText("loses-reply on:");
        card.shoot("healed");
        card.click("vaadin-tab", "Explore");
        card.type("Path", "/orders/{id}");
        card.type("Faults per trial", "1.5");
        assertThat(card.field("Faults per trial")).containsText("Enter a whole number from 1.");
        card.type("Faults per trial", "1");
        card.type("Headers", "Authorization: s3cret");
        card.click("vaadin-button", "Start exploring");
        Locator finding = card.locator("aftermath-finding:has-text('duplicate_effect')");
        assertThat(card.locator(".notes")).containsText(Pattern.compile("Tried: .*races.*crashes"));
        assertThat(card.locator(".notes")).not().containsText("incomplete");
        assertThat(finding.locator(".stores td")).hasText(new String[] {"/charges", "2 new", "1 new"});
        finding.getByText("The test that pins it").click();
        card.click("vaadin-button", "Copy the test");
        assertThat(finding).containsText("Copied.");
        Assertions.assertThat((String) card.page.evaluate("navigator.clipboard.readText()"))
                .contains(
                        "@QuarkusTest", "only(\"loses-reply on rest-client:payments POST /charges #1\")", "\"s3cret\"");
        card.shoot("explore");
        Page report = latestReport();
        assertThat(report.locator("body")).containsText("loses-reply");
        assertThat(report).hasTitle("Explore POST /orders/{id} · Aftermath report");
        report.close();
        Path markdown = card.export();
        Assertions.assertThat(markdown)
                .content()
                .contains(
                        "## Faults",
                        "## Explore POST /orders/{id}",
                        "struck once",
                        "## Sandbox records",
                        "| charges-2 | 7 | duplicate |")
                .doesNotContain("s3cret");
    }

    private void orderDuringAnExplorationAndStopIt() throws Exception {
        card.type("Faults per trial", "9");
        card.click("vaadin-button", "Start exploring");
        assertThat(card.locator(".progress"))
                .containsText(Pattern.compile("Trial \\d+ of \\d+ .* [1-9] findings? so far"));
        FutureTask<String> order =
                new FutureTask<>(() -> APP.send("POST", "/orders/meanwhile").body());
        new Thread(order).start();
        assertThat(card.whole).containsText("wait until it ends: 1 request so far");
        card.shoot("exploring");
        card.click("vaadin-tab", "Targets");
        assertThat(card.locator("tr:has-text('rest-client:payments')").first()).containsText("being explored");
        card.click("vaadin-tab", "Explore");
        card.click("vaadin-button", "Stop");
        assertThat(card.locator(".notes").first()).containsText("It was stopped before every plan was tried.");

        Assertions.assertThat(order.get()).isEqualTo("ordered");
        Assertions.assertThat(card.export())
                .content()
                .contains(
                        "| charges-2 | 7 | duplicate |", "| charges-3 | meanwhile | live |", "| CREATE | meanwhile |");
    }

    private void exploreTheCodeAsItIsNow() throws IOException {
        Path firstReport = Path.of(card.locator(".notes").last().textContent().replaceFirst("(?s).*Report: ", ""));
        String first = Files.readString(firstReport);
        DEV_MODE.modifySourceFile(Shop.class, source -> source.replace("/unhurried-orders", "/renamed-orders"));
        card.type("Path", "/renamed-orders/{id}");
        card.type("Faults per trial", "1");
        card.click("vaadin-button", "Start exploring");
        assertThat(card.locator("aftermath-explore h3").first())
                .containsText("Explore POST /renamed-orders/{id} failed");
        assertThat(card.locator("aftermath-finding:has-text('duplicate_effect') .jump")
                        .first())
                .containsText("The clock moves on by");
        assertThat(card.locator("aftermath-finding .across.fault").last()).containsText("started again");
        Assertions.assertThat(firstReport).hasContent(first);

        try (Page report = latestReport()) {
            report.locator(".grid [data-fault^=crashes] button").first().click();
            assertThat(report.locator(".box.crash")).containsText("The application dies");
        }
    }

    private void seeARaceInLanes() {
        card.type("Path", "/checked-orders/{id}");
        card.click("vaadin-button", "Start exploring");
        Locator race =
                card.locator("aftermath-finding:has-text('race_anomaly')").first();
        assertThat(race.locator(".story th")).hasText(new String[] {"", "caller", "second caller"});
        assertThat(race.locator(".across").first()).containsText("is held, and the same request comes again");
        assertThat(race.locator(".stores")).containsText(Pattern.compile("One by one.*2 new\\s*1 new", Pattern.DOTALL));
        race.scrollIntoViewIfNeeded();
        card.shoot("race");
        card.shootOnAPhone("race", race);

        try (Page report = latestReport()) {
            Locator run = report.locator(".run").first();
            report.locator(".grid button:text('Race anomaly')").first().click();
            assertThat(run.locator(".heads .lanes span"))
                    .hasText(new String[] {"caller", "second caller", "rest-client:payments"});
            assertThat(run.locator(".box.switch").first()).containsText("is held, and the same request comes again");
            assertThat(run.locator("th").last()).hasText("One by one");
        }
    }

    private Page latestReport() {
        return card.page
                .context()
                .waitForPage(() -> card.locator("aftermath-explore h3 vaadin-button")
                        .first()
                        .click());
    }

    private void replayAScenarioFile() {
        card.locator("#scenario").setInputFiles(Path.of("pom.xml"));
        assertThat(card.locator("qui-alert")).containsText("pom.xml");
        card.locator("#scenario").setInputFiles(SCENARIO);
        Locator heading = card.locator("aftermath-explore h3").first();
        assertThat(heading).containsText("Replay lost-contact-reply failed");
        assertThat(card.locator(".notes").first()).containsText("L1");
        Page report = latestReport();
        assertThat(report.locator("body")).containsText("The CRM stores the contact, and its reply is lost");
        report.close();
    }

    private void replayAPastedScenarioAndALargeOne() throws Exception {
        String contact =
                "{\"lead_id\":\"kept\",\"version\":1,\"slot\":\"A\",\"display_name\":\"N\",\"status\":\"open\"}";
        APP.flood(
                "rest-client:crm",
                1,
                i -> "POST /items HTTP/1.1\r\nContent-Length: " + contact.length() + "\r\n\r\n" + contact);
        String scenario = Files.readString(SCENARIO);
        card.type(
                "Scenario",
                scenario
                        + "mutations: [{variant: M99, target: {class: duplicate_effect, rule: CRM_CONTACT_IDENTITY, service: crm, lead_id: L1, version: 1}}]\n");
        card.click("vaadin-button", "Replay this text");
        assertThat(card.locator("qui-alert")).containsText("There is no variant 'M99'.");

        String large =
                "# A line with é and 😀.\n".repeat(12_000) + scenario.replace("id: lost-contact-reply", "id: large");
        card.locator("#scenario").setInputFiles(new FilePayload("large.yaml", "text/yaml", large.getBytes(UTF_8)));
        assertThat(card.locator("aftermath-explore h3").first()).containsText("Replay large failed");
        Assertions.assertThat(card.export()).content().contains("| crm-1 | kept | live |");
    }

    private void seeARecordBeforeAndAfter() throws Exception {
        for (String state : List.of("open", "paid")) {
            String json = "{\"orderId\":\"9\",\"state\":\"" + state + "\"}";
            APP.flood(
                    "rest-client:payments",
                    1,
                    i -> "PUT /charges/9 HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: " + json.length()
                            + "\r\n\r\n" + json);
        }
        card.click("vaadin-tab", "Effects");
        assertThat(card.whole).containsText(Pattern.compile("UPDATE[^{]*\\{[^}]*\"open\"[^{]*\\{[^}]*\"paid\""));
    }

    private void stayResponsiveAfterManyCalls() throws Exception {
        card.click("vaadin-tab", "Targets");
        card.type("Target", "rest-client:stock");
        card.type("Fault", "responds-with");
        card.type("First", "");
        card.click("vaadin-button", "Apply");
        assertThat(card.whole).containsText("Heal everything (1)");
        APP.flood("rest-client:stock", 100_000, i -> "GET /v1 HTTP/1.1\r\n\r\n");
        assertThat(card.whole).containsText("100,000");

        card.click("vaadin-tab", "Requests");
        assertThat(card.locator("summary")).hasCount(50);
        assertThat(card.whole).containsText("that are still kept");
    }
}
