package dev.aftermath.devmode;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.ScreenshotAnimations;
import com.microsoft.playwright.options.ViewportSize;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The card in Chromium. */
final class Card implements AutoCloseable {

    private final Playwright playwright = Playwright.create();
    private final String url;

    final Page page;
    final Locator whole;

    Card(DevApp app) {
        url = app.url + "/q/dev-ui/quarkus-aftermath/faults";
        page = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(System.getProperty("chromium"))))
                .newContext(new Browser.NewContextOptions()
                        .setViewportSize(1440, 760)
                        .setPermissions(List.of("clipboard-read", "clipboard-write")))
                .newPage();
        page.setDefaultTimeout((double) DevApp.PATIENCE.toMillis());
        PlaywrightAssertions.setDefaultAssertionTimeout((double) DevApp.PATIENCE.toMillis());
        // Dev UI's other pages may ask other hosts for things.
        page.context().route(Pattern.compile("^(?!" + app.url + "/)http"), route -> route.abort());
        whole = page.locator("qwc-aftermath");
    }

    void open() {
        page.navigate(url);
        await("Break something");
    }

    /** Takes the card off the page, as Dev UI does when the user goes elsewhere, so that it stops polling. */
    void leave() {
        whole.evaluate("card => { window.cardsPlace = card.parentNode; card.remove(); }");
    }

    /** Puts a new card in its place. */
    void enter() {
        page.evaluate("() => window.cardsPlace.append(document.createElement('qwc-aftermath'))");
        await("Break something");
    }

    Locator locator(String selector) {
        return whole.locator(selector);
    }

    void click(String element, String text) {
        locator(element).filter(new Locator.FilterOptions().setHasText(text)).click();
    }

    Locator field(String label) {
        return locator("[label='" + label + "']");
    }

    void type(String label, String value) {
        Locator input = field(label).locator("> :is(input, textarea)");
        input.fill(value);
        input.press("Tab");
    }

    /** Returns in the frame that shows the text. Playwright's own assertions look ever more rarely, which would spoil a timing. */
    void await(String text) {
        page.waitForFunction("""
                ([card, text]) => [card.shadowRoot, card.shadowRoot?.querySelector('main > *')?.shadowRoot]
                  .some((root) => root?.textContent.includes(text))""", List.of(whole.elementHandle(), text));
    }

    Path export() {
        return page.waitForDownload(() -> click("vaadin-button", "Export Markdown"))
                .path();
    }

    void shoot(String name) {
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            page.screenshot(new Page.ScreenshotOptions()
                    .setAnimations(ScreenshotAnimations.DISABLED)
                    .setPath(Path.of(
                            "target", "screenshots", name + "-" + scheme.name().toLowerCase(Locale.ROOT) + ".png")));
        }
    }

    void shootOnAPhone(String name, Locator subject) {
        ViewportSize usual = page.viewportSize();
        page.setViewportSize(390, 1200);
        subject.scrollIntoViewIfNeeded();
        shoot(name + "-phone");
        page.setViewportSize(usual.width, usual.height);
    }

    @Override
    public void close() {
        playwright.close();
    }
}
