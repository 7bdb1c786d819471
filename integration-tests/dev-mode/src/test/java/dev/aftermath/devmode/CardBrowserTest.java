package dev.aftermath.devmode;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import io.quarkus.test.QuarkusDevModeTest;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A person's whole loop on the card, in Chromium. It is compiled and run by -Pservers, and leaves screenshots in target. */
class CardBrowserTest {

    private static final double PATIENCE_MILLIS = 60_000;
    private static final DevApp APP = new DevApp(IdleWorker.class);

    @RegisterExtension
    static final QuarkusDevModeTest DEV_MODE = APP.devMode;

    private Page page;
    private Locator card;

    private void click(String element, String text) {
        card.locator(element)
                .filter(new Locator.FilterOptions().setHasText(text))
                .click();
    }

    private void type(String label, String value) {
        Locator input = card.locator("[label='" + label + "'] > input");
        input.fill(value);
        input.press("Tab");
    }

    private void shoot(String name) {
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            page.screenshot(new Page.ScreenshotOptions()
                    .setPath(Path.of(
                            "target", "screenshots", name + "-" + scheme.name().toLowerCase(Locale.ROOT) + ".png")));
        }
    }

    @Test
    void breakItByHand() throws Exception {
        try (Playwright playwright = Playwright.create();
                Browser browser = playwright
                        .chromium()
                        .launch(new BrowserType.LaunchOptions()
                                .setExecutablePath(Path.of(System.getProperty("chromium"))))) {
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
            page = browser.newContext(new Browser.NewContextOptions().setViewportSize(1440, 760))
                    .newPage();
            page.setDefaultTimeout(PATIENCE_MILLIS);
            // Dev UI's other pages may ask other hosts for things.
            page.context().route(url -> url.startsWith("http") && !url.startsWith(APP.url), route -> route.abort());
            page.navigate(APP.url + "/q/dev-ui/quarkus-aftermath/faults");
            card = page.locator("qwc-aftermath");
            applyAFaultAndSeeItsVerdict();
            seeRequestsAndEffects();
            healExploreAndExport();
            replayAScenarioFile();
            stayResponsiveAfterManyCalls();
        }
    }

    private void applyAFaultAndSeeItsVerdict() throws Exception {
        type("Target", "rest-client:payments");
        type("Fault", "loses-reply");
        type("Calls", "POST /charges");
        type("First", "1");
        click("vaadin-button", "Apply");
        assertThat(card.locator("aftermath-targets")).containsText("It has not struck yet.");
        APP.send("POST", "/orders/7");
        assertThat(card)
                .containsText(
                        "The fault 'loses-reply on:\"POST /charges\" first:1' on rest-client:payments struck once.");
        shoot("targets");
        click("vaadin-button", "Apply");
        click("vaadin-button", "Apply");
        assertThat(card.locator("qui-alert")).containsText("is still open on the same calls");
    }

    private void seeRequestsAndEffects() {
        click("vaadin-tab", "Requests");
        assertThat(card).containsText("no reply");
        card.locator("summary").first().click();
        assertThat(card).containsText("X-Note: <img src=x");
        assertThat(card).containsText("Authorization: ***");
        assertThat(card.locator("img")).hasCount(0);
        shoot("requests");
        click("vaadin-tab", "Effects");
        assertThat(card).containsText("duplicate_effect at rest-client:payments");
        assertThat(card).not().containsText("s3cret");
        shoot("effects");
    }

    private void healExploreAndExport() throws IOException {
        click("vaadin-button", "Heal everything (2)");
        click("vaadin-tab", "Targets");
        assertThat(card).containsText("never struck");
        click("vaadin-tab", "Explore");
        type("Path", "/orders/{id}");
        click("vaadin-button", "Start exploring");
        assertThat(card.locator("pre")).containsText("duplicate_effect");
        shoot("explore");
        Page report = page.context().waitForPage(() -> click("vaadin-button", "Open the report"));
        assertThat(report.locator("body")).containsText("loses-reply");
        report.close();
        Path markdown = page.waitForDownload(() -> click("vaadin-button", "Export Markdown"))
                .path();
        Assertions.assertThat(markdown)
                .content()
                .contains("## Faults", "## Explore POST /orders/{id}", "struck once")
                .doesNotContain("s3cret");
    }

    private void replayAScenarioFile() {
        card.locator("#scenario").setInputFiles(Path.of("pom.xml"));
        assertThat(card.locator("qui-alert")).containsText("scenario");
        card.locator("#scenario").setInputFiles(Path.of("../rest-clients/src/test/scenarios/lost-contact-reply.yaml"));
        Locator heading = card.locator("aftermath-explore h3").first();
        assertThat(heading).containsText("Replay lost-contact-reply failed");
        assertThat(card.locator("pre").first()).containsText("L1");
        Page report = page.context()
                .waitForPage(() -> heading.locator("vaadin-button").click());
        assertThat(report.locator("body")).containsText("The CRM stores the contact, and its reply is lost");
        report.close();
    }

    private void stayResponsiveAfterManyCalls() throws Exception {
        click("vaadin-tab", "Targets");
        type("Target", "rest-client:stock");
        type("Fault", "responds-with");
        type("First", "");
        click("vaadin-button", "Apply");
        assertThat(card).containsText("Heal everything (1)");
        try (Socket socket = new Socket(
                "127.0.0.1", Integer.parseInt(APP.send("GET", "/stock-proxy").body()))) {
            for (int batch = 0; batch < 1000; batch++) {
                socket.getOutputStream()
                        .write("GET /v1 HTTP/1.1\r\n\r\n".repeat(100).getBytes(UTF_8));
                socket.getInputStream()
                        .skipNBytes(100L * "HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n".length());
            }
        }
        assertThat(card).containsText("100,000");
        long start = System.nanoTime();
        click("vaadin-tab", "Requests");
        assertThat(card.locator("summary")).hasCount(50);
        System.out.printf(
                "The requests tab opened in %d ms after 100,000 calls%n",
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        assertThat(card).containsText("that are still kept");
    }
}
