package dev.aftermath.corpus.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.corpus.provider.Provider;
import io.quarkus.test.common.QuarkusTestResource;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** What the tests of all themes share. Each test's name starts with its row: S for a bug and its twin, C for correct code. */
@QuarkusTestResource(Servers.class)
public abstract class CorpusTest {
    private static final HttpClient CALLER =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** It has the default options, unless {@code -Dcorpus.quick} narrows them to save time. */
    protected Explorer explorer;

    @Inject
    void setExplorer(Explorer standard) {
        Explorer quick =
                (isAboutRacesOrCrashes() ? standard : standard.without("overlaps", "races", "crashes")).depth(1);
        explorer = Boolean.getBoolean("corpus.quick") ? quick : standard;
    }

    protected boolean isAboutRacesOrCrashes() {
        return false;
    }

    /** Posts to the path, with the trial's id as its last segment. */
    protected static Explorer.Operation post(String path) {
        return trial -> send("POST", path + "/" + trial.id());
    }

    protected static Explorer.Operation post(String path, Provider provider) {
        return post(path + "/" + provider);
    }

    /** REST Assured takes several times as long for a request, and these tests make tens of thousands. */
    protected static Claim send(String method, String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://localhost:" + RestAssured.port + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return Claim.ofStatus(
                CALLER.send(request, HttpResponse.BodyHandlers.discarding()).statusCode());
    }

    protected void assertSafe(Explorer.Operation operation) {
        explorer.explore(operation).assertSafe();
    }

    /** The default exploration gives a finding that isn't flaky, of one of these kinds. */
    protected void assertFinds(Explorer.Operation operation, String... kinds) {
        assertFinds(explorer, operation, kinds);
    }

    protected static void assertFinds(Explorer configured, Explorer.Operation operation, String... kinds) {
        // A search tries the plans of one fault first and keeps what they show, so the rest is only needed where they
        // don't.
        Exploration shallow = configured.depth(1).explore(operation);
        boolean shown = shallow.findings().stream()
                .anyMatch(finding -> !finding.flaky() && List.of(kinds).contains(finding.kind()));
        Exploration exploration = shown ? shallow : configured.depth(2).explore(operation);
        List<String> stories =
                exploration.findings().stream().map(Finding::message).toList();
        assertThat(exploration.findings())
                .filteredOn(finding -> !finding.flaky())
                .extracting(Finding::kind)
                .as("findings %s, gaps %s", stories, exploration.gaps())
                .containsAnyOf(kinds);
    }
}
