package dev.aftermath.report;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import dev.aftermath.report.Timeline.Kind;
import dev.aftermath.report.Timeline.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports from disk in Chromium. It is compiled and run by -Pbrowser. */
class ViewerBrowserTest {

    private static Playwright playwright;
    private static Browser browser;

    @TempDir
    Path folder;

    private Page page;
    private final List<String> requests = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();

    @BeforeAll
    static void launch() {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(System.getProperty("chromium"))));
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    }

    @AfterAll
    static void quit() {
        playwright.close();
    }

    @BeforeEach
    void watch() {
        page = browser.newPage();
        page.onRequest(request -> requests.add(request.url()));
        page.onPageError(errors::add);
        // Whatever the page's policy blocks is reported here.
        page.onConsoleMessage(message -> errors.add(message.text()));
    }

    @AfterEach
    void thePageAskedForNothingAndRaisedNothing() {
        page.close();
        assertThat(requests).singleElement().asString().endsWith("report.html");
        assertThat(errors).isEmpty();
    }

    /** A run of reads, which ends in a lost reply and its effect. */
    private static Report.Run run(String text, int reads, boolean fails) {
        List<Line> lines = new ArrayList<>();
        IntStream.range(0, reads).forEach(i -> lines.add(new Line(i, i, Kind.READ, "stock", "GET /stock/" + i)));
        Line effect = new Line(reads + 1L, reads, Kind.EFFECT, "payments", text);
        lines.addAll(List.of(
                new Line(reads, reads, Kind.ATTEMPT, "payments", "POST /charges"),
                effect,
                new Line(reads + 2L, reads, Kind.FAULT, "payments", "loses-reply")));
        return new ExplorationReport.Run(
                text,
                lines,
                fails
                        ? List.of(new ExplorationReport.Finding("duplicate_effect", "payments", text, List.of(effect)))
                        : List.of());
    }

    private static Report report(String text, int reads) {
        return new Report(
                new ExplorationReport.Subject("checkout", text, text),
                false,
                false,
                text,
                new TreeMap<>(Map.of(
                        "fault_free",
                        run(text, 1, false),
                        "first",
                        run(text, reads, true),
                        "second",
                        run("Another charge", 1, true))),
                List.of(
                        new Report.Cell(text, "loses-reply", true, List.of("duplicate_effect"), "second"),
                        new Report.Cell(text, "resets", true, List.of(), null),
                        new Report.Cell("GET /stock", "resets", false, List.of(), null)),
                null);
    }

    private void open(Object report) {
        page.navigate(ReportFiles.write(folder, report).toUri().toString());
    }

    private Locator left(String selector) {
        return page.locator(".run").first().locator(selector);
    }

    @Test
    void marksTheFaultAndTheOffendingEffectBesideARunThatPassed() {
        open(report("Second charge", 1));
        assertThat(page.locator(".run .badge")).hasText(new String[] {"Failed", "Passed"});
        assertThat(left(".verdict")).containsText("The same thing was done twice at payments");
        assertThat(left(".heads .lanes span")).hasText(new String[] {"application", "stock", "payments"});
        assertThat(left(".box.fault")).containsText("loses-reply");
        assertThat(page.locator(".run .offending")).containsText("Second charge");
    }

    @Test
    void theKeyboardLeadsFromTheGridToARun() {
        open(report("Second charge", 1));
        assertThat(page.locator(".grid td"))
                .hasText(new String[] {"Duplicate effect", "safe", "not tried", "did not strike"});
        List.of("Tab", "Tab", "Tab", "Enter").forEach(page.keyboard()::press);
        assertThat(left(".offending")).containsText("Another charge");
        assertThat(left("select")).isFocused();
    }

    @Test
    void textStaysText() {
        String markup = "</script><img src=x><b id=made>bold</b><!--";
        open(report(markup, 1));
        assertThat(page.locator("h1")).hasText("checkout " + markup);
        assertThat(page.locator("img, #made")).hasCount(0);
    }

    @Test
    void fitsAPhoneInLightAndDark() {
        page.setViewportSize(360, 740);
        open(report("unbroken".repeat(30), 1));
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(245, 246, 248)");
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(17, 21, 28)");
        assertThat(page.locator(".run")).hasCount(2);
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
    }

    @Test
    void drawsOnePageOfALongTimelineAndFindsAWitnessInIt() {
        open(report("Second charge", 100_000));
        assertThat(left(".offending")).isVisible();
        left("button:text('First')").click();
        assertThat(left("li")).hasCount(200);
        assertThat(left("[aria-live]")).hasText("1–200 of 100,003");
        page.locator(".witness button").press("Enter");
        assertThat(left("li:focus")).containsText("Second charge");
    }

    @Test
    void opensASavedReportAndKeepsItWhenTheNextIsBroken() throws IOException {
        open(report("Embedded", 1));
        Path saved = folder.resolve("saved.json");
        ReportFiles.writeJson(saved, report("Saved", 1));
        page.setInputFiles("#open", Files.writeString(saved, "\uFEFF" + Files.readString(saved)));
        assertThat(page.locator("h1")).hasText("checkout Saved");
        page.setInputFiles("#open", Files.writeString(folder.resolve("other.json"), "[]"));
        assertThat(page.locator("#problem")).hasText("Can't show other.json: it is not a report in format 1.");
        assertThat(page.locator("h1")).hasText("checkout Saved");
    }

    @Test
    void aReportPastTheLimitKeepsItsWholeJson() throws IOException {
        open(Collections.nCopies(128, "x".repeat(1 << 20)));
        assertThat(page.locator("#problem")).containsText("it has 129 MiB, and this viewer shows up to 128 MiB");
        assertThat(Files.size(folder.resolve("report.json"))).isGreaterThan(ViewerPage.MAX_JSON_BYTES);
        assertThat(Files.size(folder.resolve("report.html"))).isLessThan(100_000);
    }

    @Test
    void showsStatePendingWorkAndTheReductionOfAReplay() throws IOException {
        open(new ObjectMapper().readTree("""
                {"schema_version": 1, "scenario": {"id": "S", "title": "T"},
                 "runs": {"candidate": {"passed": false, "unreached_faults": ["outage"],
                   "timeline": [{"seq": 1, "tick": 0, "kind": "attempt", "service": "crm", "text": "PUT"}],
                   "state": {"crm": {"items": [{"id": "crm-1"}], "attempts": [{"outcome": "replayed"}]}},
                   "claims": [{"lead_id": "lead-1", "state": "pending", "remaining": ["calendar"]}]}},
                 "reduction": {"status": "reproduced", "original_tokens": 5, "remaining_tokens": 1, "replay_pairs": 5,
                   "evidence": [{"token_id": "wake", "deleted": true}]}}"""));
        assertThat(left(".verdict")).containsText("Fault outage never struck.");
        page.getByText("Each attempt and effect at crm").press("Enter");
        assertThat(page.locator("td")).hasText(new String[] {
            "crm-1", "crm", "1", "0", "0", "replayed", "lead-1", "pending", "calendar", "wake", "yes"
        });
        assertThat(page.getByText("From 5 tokens to 1.")).isVisible();
    }
}
