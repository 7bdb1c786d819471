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
import java.util.List;

/** What the tests of all themes share. Each test's name starts with its row: S for a bug and its twin, C for correct code. */
@QuarkusTestResource(Servers.class)
public abstract class CorpusTest {
    @Inject
    protected Explorer explorer;

    /** Posts to the path, with the trial's id as its last segment. */
    protected static Explorer.Operation post(String path) {
        return trial -> send("POST", path + "/" + trial.id());
    }

    protected static Explorer.Operation post(String path, Provider provider) {
        return post(path + "/" + provider);
    }

    protected static Claim send(String method, String path) {
        return Claim.ofStatus(RestAssured.request(method, path).statusCode());
    }

    protected void assertSafe(Explorer.Operation operation) {
        explorer.explore(operation).assertSafe();
    }

    /** The default exploration gives a finding that isn't flaky, of one of these kinds. */
    protected void assertFinds(Explorer.Operation operation, String... kinds) {
        assertFinds(explorer, operation, kinds);
    }

    protected static void assertFinds(Explorer configured, Explorer.Operation operation, String... kinds) {
        Exploration exploration = configured.explore(operation);
        List<String> stories =
                exploration.findings().stream().map(Finding::message).toList();
        assertThat(exploration.findings())
                .filteredOn(finding -> !finding.flaky())
                .extracting(Finding::kind)
                .as("findings %s, gaps %s", stories, exploration.gaps())
                .containsAnyOf(kinds);
    }
}
