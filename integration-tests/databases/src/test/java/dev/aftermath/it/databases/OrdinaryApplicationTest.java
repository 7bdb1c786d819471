package dev.aftermath.it.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.it.databases.orders.Stock;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The default exploration of a REST endpoint on Panache and H2 in memory, with batches and pooled ids. */
@QuarkusTest
@QuarkusTestResource(Databases.class)
class OrdinaryApplicationTest {
    private final HttpClient client = HttpClient.newHttpClient();

    @Inject
    Explorer explorer;

    @TestHTTPResource("/orders/")
    URI orders;

    @BeforeEach
    void stock() {
        QuarkusTransaction.requiringNew().run(() -> {
            if (Stock.count() == 0) {
                new Stock().persist();
            }
        });
    }

    private Exploration explore(String path) {
        return explorer.explore(trial -> Claim.ofStatus(client.send(
                        HttpRequest.newBuilder(orders.resolve(path + trial.id()))
                                .POST(HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode()));
    }

    @Test
    void aLostCommitPlacesTheOrderTwice() {
        Exploration exploration = explore("careless/");

        assertThat(exploration.gaps()).isEmpty();
        assertThat(exploration.findings())
                .allMatch(
                        finding -> !finding.flaky()
                                && finding.plan().equals("loses-reply on datasource:<default>:jdbc COMMIT #1"),
                        exploration.toString())
                .extracting(Finding::kind)
                .contains("duplicate_effect");
    }

    @Test
    void itsTwinPassesThoughItDrawsIdsInSomeTrialsOnly() {
        Exploration exploration = explore("careful/");

        exploration.assertSafe();
        assertThat(exploration.trials()).isGreaterThan(20);
    }
}
