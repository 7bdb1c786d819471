package dev.aftermath.leads.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.appointments.WorkerExplorer;
import dev.aftermath.leads.harness.variants.Variant;
import dev.aftermath.leads.worker.CalendarClient;
import dev.aftermath.leads.worker.CrmClient;
import dev.aftermath.leads.worker.NotificationsClient;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No scenario and no fault is named here. */
@QuarkusTest
class ExploreWorkerTest {
    @Inject
    Explorer explorer;

    @Inject
    WorkerExplorer workers;

    @Inject
    ScenarioRunner runner;

    @Inject
    Store store;

    @Inject
    Services services;

    private Exploration explore(Explorer options, Variant variant) {
        return workers.explore(options, () -> {
            runner.emptyStore();
            return new WorkerAdapter(variant.toString(), variant.start(store, services), UnaryOperator.identity());
        });
    }

    private Explorer onServices() {
        return explorer.targets(CrmClient.class, CalendarClient.class, NotificationsClient.class);
    }

    @Test
    void theCandidateSurvivesEachFaultOfItsStore() {
        Exploration exploration = explore(explorer.targets(DataSource.class).depth(1), Variant.CANDIDATE);

        exploration.assertSafe();
        assertThat(exploration.trials()).isGreaterThan(50);
    }

    @ParameterizedTest
    @ValueSource(strings = {"resets", "loses-reply", "fails-with:40001"})
    void aWaitIsKeptThoughTheStoreFailsToSaveIt(String fault) {
        String plan = "responds-with:429 header:\"Retry-After: 3600\" on rest-client:crm PUT /items/{lead} #1; " + fault
                + " on datasource:<default>:jdbc UPDATE jobs #4";

        explore(explorer.only(plan), Variant.CANDIDATE).assertSafe();
    }

    @Test
    void theCandidateSurvivesEveryPairOfFaultsOfItsServices() {
        Exploration exploration = explore(onServices(), Variant.CANDIDATE);

        exploration.assertSafe();
        assertThat(exploration.trials()).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"FRESH_KEY_ON_RETRY, duplicate_effect, loses-reply", "PARTIAL_STATE_IS_SUCCESS, false_success, resets"})
    void anUnsafeVariantFailsAtEachServiceUnderOneFault(Variant variant, String kind, String action) {
        Exploration exploration = explore(onServices().depth(1), variant);

        assertThat(exploration.findings())
                .allMatch(finding ->
                        finding.kind().equals(kind) && finding.plan().startsWith(action + " on") && !finding.flaky())
                .extracting(Finding::target)
                .containsExactlyInAnyOrder("rest-client:crm", "rest-client:calendar", "rest-client:notifications");
    }

    @Test
    void retryAfterIsMeasuredInTicks() {
        Explorer longWait = onServices().depth(1).menu("responds-with:429 header:\"Retry-After: 3600\"");

        explore(longWait, Variant.CANDIDATE).assertSafe();
        assertThat(explore(longWait, Variant.IGNORE_RETRY_AFTER).findings())
                .extracting(Finding::kind)
                .contains("unsafe_retry");
    }
}
