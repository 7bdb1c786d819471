package dev.aftermath.installation;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's Maven commands in a clone. It is compiled and run by -Pmanual. */
class ManualCommandsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static Installation installation;

    @BeforeAll
    static void install(@TempDir Path home) throws Exception {
        installation = Installation.in(home);
    }

    private static Page page(String path) throws IOException {
        return Page.read(installation.source().resolve(path));
    }

    private static String command(String start, String page) throws IOException {
        return page(page).blocks("sh").stream()
                .filter(block -> block.startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theTutorialsCommandPrintsTheTutorialsStory() throws Exception {
        String page = "docs/double-charge.md";
        String story = page(page).blocks("text").get(0).split("\n\n")[1];

        try (Command test = installation.shell(command("mvn test -Dquick -pl samples/incidents", page), Map.of())) {
            Assertions.assertThat(test.await("(?s)Exploring found .*BUILD FAILURE"))
                    .contains(story);
        }
    }

    @Test
    void tenThousandGeneratedScenariosAgreeWithTheModel() throws Exception {
        assertPasses(command("mvn -pl samples/lead-to-appointment", "docs/replay.md"), "GeneratedScenariosTest");
    }

    @Test
    void oneRowOfTheCorpusRunsAlone() throws Exception {
        assertPasses(command("mvn test -Dquick -Pservers", "docs/contributing.md"), "WalletTest");
    }

    private static void assertPasses(String command, String testClass) throws Exception {
        Assertions.assertThat(installation.shell(command, Map.of()).output())
                .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0, .*" + testClass);
    }

    /** The sandboxes are empty at each start, so a worker that kept its store would take the lead for done. */
    @Test
    void theCardsDemoWorksEachTimeThatDevModeStarts() throws Exception {
        String page = "docs/dev-mode.md";
        PlaywrightAssertions.setDefaultAssertionTimeout((double) PATIENCE.toMillis());
        for (int start = 1; start <= 2; start++) {
            String port = freePort();
            try (Command dev = installation.shell(
                            command("mvn -Dquick -Dmaven.test.skip", page),
                            Map.of("QUARKUS_HTTP_PORT", port, "QUARKUS_CONSOLE_ENABLED", "false"));
                    Playwright playwright = Playwright.create()) {
                dev.await("Listening on");
                Locator card = openCard(playwright, "http://localhost:" + port);
                loseAReplyToALead(
                        card, command("curl localhost:8080/leads", page).replace("8080", port));
                if (start == 2) {
                    explore(card, page(page).blocks("json").get(0));
                }
            }
        }
    }

    private static void loseAReplyToALead(Locator card, String submission) throws Exception {
        type(card, "Target", "rest-client:crm");
        type(card, "Fault", "loses-reply");
        type(card, "Calls", "PUT /items/{lead}");
        type(card, "First", "1");
        click(card, "vaadin-button", "Apply");
        assertThat(card).containsText("It has not struck yet.");

        installation.shell(submission, Map.of()).output();

        assertThat(card).containsText("struck once");
        click(card, "vaadin-tab", "Requests");
        assertThat(card).containsText("no reply");
        click(card, "vaadin-tab", "Effects");
        assertThat(card).containsText("rest-client:notifications");
        assertThat(card.locator("tr:has-text('rest-client:crm'):has-text('create')"))
                .hasCount(1);
    }

    private static void explore(Locator card, String body) {
        click(card, "vaadin-button", "Heal everything");
        click(card, "vaadin-tab", "Explore");
        type(card, "Path", "/leads");
        type(card, "Headers", "Delivery-Id: {id}");
        type(card, "Faults per trial", "1");
        type(card, "Body", body);
        type(card, "Allowing", "jobs");
        click(card, "vaadin-button", "Start exploring");

        assertThat(card).containsText("Exploring found");
        assertThat(card).containsText(Pattern.compile("Exploring found nothing in \\d+ trials\\."));
    }

    private static Locator openCard(Playwright playwright, String origin) {
        com.microsoft.playwright.Page browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(System.getProperty("chromium"))))
                .newPage();
        browser.setDefaultTimeout((double) PATIENCE.toMillis());
        // Dev UI's other pages may ask other hosts for things.
        browser.context().route(Pattern.compile("^(?!" + origin + "/)http"), route -> route.abort());
        browser.navigate(origin + "/q/dev-ui/quarkus-aftermath/faults");
        Locator card = browser.locator("qwc-aftermath");
        assertThat(card).containsText("Break something");
        return card;
    }

    private static void type(Locator card, String label, String value) {
        Locator input = card.locator("[label='" + label + "'] > :is(input, textarea)");
        input.fill(value);
        input.press("Tab");
    }

    private static void click(Locator card, String element, String text) {
        card.locator(element + ":has-text('" + text + "')").click();
    }

    private static String freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Integer.toString(free.getLocalPort());
        }
    }
}
