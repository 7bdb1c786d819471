package dev.aftermath.report;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.SampleRuns;
import dev.aftermath.appointments.engine.ReplayReport;
import dev.aftermath.check.Rules;
import dev.aftermath.report.Timeline.Kind;
import dev.aftermath.report.Timeline.Line;
import dev.aftermath.search.Outcome;
import dev.aftermath.search.SampleOutcomes;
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
        assertThat(requests).isNotEmpty().allMatch(url -> url.endsWith("report.html"));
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
        ExplorationReport.Finding finding = new ExplorationReport.Finding(
                "duplicate_effect", "payments", text, List.of(effect), List.of(effect), text, null);
        return new ExplorationReport.Run(text, lines, fails ? List.of(finding) : List.of(), List.of(), null, text);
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
                        new Report.Cell(
                                text, "loses-reply", true, false, List.of("duplicate_effect"), List.of("second")),
                        new Report.Cell(text, "resets", true, true, List.of(), List.of()),
                        new Report.Cell("GET /stock", "resets", false, false, List.of(), List.of())),
                null);
    }

    private void open(Outcome outcome) {
        open(ExplorationReport.of("CheckoutTest.survives", outcome, Rules.STRICT));
    }

    private void open(Run run) {
        open(ReplayReport.of(null, run, null));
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
        page.locator(".scroller:has(.grid)").focus();
        List.of("Tab", "Enter").forEach(page.keyboard()::press);
        assertThat(left(".offending")).containsText("Another charge");
        assertThat(left("select")).isFocused();
    }

    @Test
    void anExplorationOpensOnItsFindingAndCountsInSeconds() {
        open(SampleOutcomes.doubleCharge());
        assertThat(page.locator("h2").first()).hasText("What went wrong");
        assertThat(page.locator("h2").nth(1)).hasText("Each fault on each call");
        assertThat(left(".heads .tick")).hasText("Second");
        assertThat(page.locator(".witness button").first()).hasText("Second 0");
    }

    @Test
    void aCellOpensItsOwnTrialWithWhatThatLeft() {
        open(SampleOutcomes.doubleCharge());
        page.locator(".grid [data-fault=repeats] button").click();
        assertThat(left("p.muted code")).hasText("repeats");
        assertThat(left(".box.fault")).containsText("The caller never hears that, and asks again.");
        assertThat(left("th")).hasText(new String[] {"Place", "In this run", "With no fault"});
        assertThat(left("tr.bad td")).hasText(new String[] {"/charges", "2 new", "1 new"});
    }

    @Test
    void aCellWithTwoFindingsOpensEach() throws IOException {
        open(new ObjectMapper().readTree("""
                {"schema_version": 1,
                 "runs": {"one": {"variant": "plan A", "violations": [{"class": "duplicate_effect"}]},
                   "two": {"variant": "plan B", "violations": [{"class": "false_failure"}]}},
                 "grid": [{"call": "POST", "fault": "holds", "struck": true,
                   "findings": ["duplicate_effect", "false_failure"], "runs": ["one", "two"]}]}"""));
        page.locator(".grid").getByText("False failure").click();
        assertThat(left("code")).hasText("plan B");
        page.locator(".grid").getByText("Duplicate effect").click();
        assertThat(left("code")).hasText("plan A");
    }

    @Test
    void givesTheAdviceAndCopiesTheReplayLine() {
        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        open(SampleOutcomes.doubleCharge());
        assertThat(page.locator(".run").first()).containsText("Next: Send one Idempotency-Key");
        left(".copyable:has-text('Replay:') button").click();
        assertThat(left(".copyable:has-text('Replay:')")).containsText("Copied.");
        assertThat(page.evaluate("navigator.clipboard.readText()"))
                .isEqualTo("explorer.only(\"loses-reply on shop POST /charges #1\")");
    }

    @Test
    void aFaultThatAddsNoFindingToAFailingTrialIsNotCalledSafe() {
        open(SampleOutcomes.doubleCharge());
        assertThat(page.locator(".grid tr:has-text('in run 2') [data-fault=resets]"))
                .hasText("nothing new");
        assertThat(page.locator(".grid tbody tr").first().locator("[data-fault=resets]"))
                .hasText("safe");
        assertThat(page.locator(".key")).containsText("A run is one request of the caller");
    }

    @Test
    void aFaultFreeRunThatFailsSaysSo() {
        open(SampleOutcomes.failingWithNoFault());
        assertThat(left(".badge")).hasText("Failed");
        assertThat(left(".verdict")).containsText("The fault-free run failed: it claimed FAILED.");
        assertThat(left(".verdict")).not().containsText("No rule was broken");
    }

    @Test
    void marksOnlyTheWriteThatBreaksARule() {
        open(SampleRuns.staleConfirmation());
        assertThat(left(".offending")).containsText("Creates confirmation notifications-1 for L1 v1");
        assertThat(left(".jump")).hasText("The clock moves on by 5 ticks");
        open(SampleOutcomes.doubleCharge());
        assertThat(left(".box:is(.effect, .offending)")).hasClass(new String[] {"box effect", "box offending"});
    }

    @Test
    void opensOnTheEvidenceAmongManyLeads() {
        open(SampleRuns.duplicateAmong(120, "last"));
        BoundingBox box = left(".scroller").boundingBox();
        assertThat(left(".offending").boundingBox().y).isBetween(box.y + 50, box.y + box.height / 2);
        assertThat(left(".offending")).isInViewport();
        assertThat(page.locator("table:has-text('crm, after') tr:nth-child(-n+2) td:nth-child(2)"))
                .hasText(new String[] {"last", "last"});

        Locator next = left("button:text('Next fault')");
        double place = next.boundingBox().y;
        for (String fault : List.of("(fault F1)", "(fault F2)", "(fault F3)")) {
            next.click();
            assertThat(left(".current")).containsText(fault);
            assertThat(next.boundingBox().y).isEqualTo(place);
        }
    }

    @Test
    void aLongIdWrapsAndAnEffectShowsWhatItChanged() {
        open(SampleRuns.duplicateAmong(1, "x".repeat(205)));
        page.getByText("Each attempt and effect at crm").click();
        assertThat(page.locator("table:has-text('Effects') .record").first()).isVisible();
        assertThat(page.locator("table").all())
                .allSatisfy(table -> assertThat(table.boundingBox().width).isLessThan(1280));

        open(SampleRuns.staleConfirmation());
        page.getByText("Each attempt and effect at calendar").click();
        assertThat(page.locator("tr:has-text('update') .record > div")).hasText(new String[] {
            "Id: calendar-1", "Version: 1", "Slot: A", "Id: calendar-1", "Version: 2", "Slot: B"
        });
    }

    @Test
    void aPhoneShowsTheGridsFindingsFirst() {
        page.setViewportSize(390, 740);
        open(SampleOutcomes.doubleCharge());
        page.getByText("Each fault on each call").evaluate("heading => heading.scrollIntoView()");
        assertThat(page.locator(".grid .bad").first())
                .isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
        assertThat(page.locator(".grid").boundingBox().width).isLessThan(390);
    }

    @Test
    void anExplorationsTabHasItsTitle() {
        open(SampleOutcomes.failingWithNoFault());
        assertThat(page).hasTitle("CheckoutTest.survives · Aftermath report");
    }

    @Test
    void opensAnExplorationThatHasOnlyTheFirstKeysOfItsFormat() throws IOException {
        open(new ObjectMapper().readTree("""
                {"schema_version": 1, "scenario": {"id": "explore", "title": "T"},
                 "runs": {"1. duplicate": {"variant": "holds", "passed": false,
                     "timeline": [{"seq": 3, "tick": 2, "kind": "effect", "service": "shop", "text": "Created"}],
                     "violations": [{"class": "duplicate_effect", "message": "Twice.",
                       "witness": [{"seq": 3, "tick": 2, "kind": "effect", "service": "shop", "text": "Created"}]}]},
                   "fault-free": {"passed": true}},
                 "grid": [{"call": "POST", "fault": "resets", "struck": true, "findings": []},
                   {"call": "POST", "fault": "holds", "struck": true, "findings": ["duplicate_effect"], "run": "1. duplicate"}]}"""));
        assertThat(page.locator(".grid td")).hasText(new String[] {"Duplicate effect", "nothing new"});
        page.locator(".grid button").click();
        assertThat(left(".offending")).containsText("Created");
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
        Map<String, String> reasons = Map.of(
                "{\"schema_version\":1,\"runs\":{}}", "it has no runs",
                "{\"schema_version\":1,\"runs\":{\"a\":{\"timeline\":7}}}", "a part of it is not in format 1",
                "<html>", "it is not JSON, or not all of it is there");
        for (Map.Entry<String, String> broken : reasons.entrySet()) {
            page.setInputFiles("#open", Files.writeString(folder.resolve("other.json"), broken.getKey()));
            assertThat(page.locator("#problem")).containsText("Can't show other.json: " + broken.getValue());
        }
        assertThat(page.locator("h1")).hasText("checkout Saved");
        page.setInputFiles("#open", folder.resolve("report.html"));
        assertThat(page.locator("h1")).hasText("checkout Embedded");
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
