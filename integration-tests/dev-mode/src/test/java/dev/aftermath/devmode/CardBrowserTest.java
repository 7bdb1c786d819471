package dev.aftermath.devmode;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.quarkus.test.QuarkusDevModeTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A person's whole loop on the card, in Chromium. It is compiled and run by -Pservers, and leaves screenshots in target. */
class CardBrowserTest {

    private static final DevApp APP = new DevApp(IdleWorker.class);

    @RegisterExtension
    static final QuarkusDevModeTest DEV_MODE = APP.devMode;

    private Card card;

    @Test
    void breakItByHand() throws Exception {
        try (Card opened = new Card(APP)) {
            card = opened;
            card.open();
            narrowAFaultThatNeedsAMoment();
            applyAFaultAndSeeItsVerdict();
            seeRequestsAndEffects();
            healExploreAndExport();
            stopAnExploration();
            exploreTheCodeAsItIsNow();
            replayAScenarioFile();
            seeARecordBeforeAndAfter();
            stayResponsiveAfterManyCalls();
        }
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
        card.click("vaadin-button", "Start exploring");
        assertThat(card.locator("pre")).containsText("duplicate_effect");
        assertThat(card.locator("pre")).not().containsText("incomplete");
        card.shoot("explore");
        Page report = card.page.context().waitForPage(() -> card.click("vaadin-button", "Open the report"));
        assertThat(report.locator("body")).containsText("loses-reply");
        report.close();
        Path markdown = card.export();
        Assertions.assertThat(markdown)
                .content()
                .contains("## Faults", "## Explore POST /orders/{id}", "struck once")
                .doesNotContain("s3cret");
    }

    private void stopAnExploration() {
        card.type("Faults per trial", "9");
        card.click("vaadin-button", "Start exploring");
        Locator heading = card.locator("aftermath-explore h3").first();
        assertThat(heading).containsText(Pattern.compile("\\d\\d runs"));
        card.shoot("exploring");
        card.click("vaadin-button", "Stop");
        assertThat(card.locator("pre").first()).containsText("It was stopped before every plan was tried.");
    }

    private void exploreTheCodeAsItIsNow() {
        DEV_MODE.modifySourceFile(Shop.class, source -> source.replace("/signed-orders", "/renamed-orders"));
        card.type("Path", "/renamed-orders");
        card.type("Faults per trial", "1");
        card.type("Headers", "Order-Id: {id}");
        card.click("vaadin-button", "Start exploring");
        assertThat(card.locator("aftermath-explore h3").first()).containsText("Explore POST /renamed-orders failed");
    }

    private void replayAScenarioFile() {
        card.locator("#scenario").setInputFiles(Path.of("pom.xml"));
        assertThat(card.locator("qui-alert")).containsText("scenario");
        card.locator("#scenario").setInputFiles(Path.of("../rest-clients/src/test/scenarios/lost-contact-reply.yaml"));
        Locator heading = card.locator("aftermath-explore h3").first();
        assertThat(heading).containsText("Replay lost-contact-reply failed");
        assertThat(card.locator("pre").first()).containsText("L1");
        Page report = card.page
                .context()
                .waitForPage(() -> heading.locator("vaadin-button").click());
        assertThat(report.locator("body")).containsText("The CRM stores the contact, and its reply is lost");
        report.close();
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
