package dev.aftermath.bare;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

class GuardTest {

    @Test
    void aFaultThatNeverStruckFailsItsTestAndNoOther() {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass("dev.aftermath.bare.GuardedCase"))
                                .build(),
                        listener);

        TestExecutionSummary summary = listener.getSummary();
        assertThat(summary.getFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.getTestIdentifier().getDisplayName()).isEqualTo("neverStrikes()");
            assertThat(failure.getException())
                    .isInstanceOf(AssertionError.class)
                    .hasMessageStartingWith(
                            "The fault 'hangs' on rest-client:inventory never struck: no call reached the target")
                    .hasMessageContaining("takes its address from quarkus.rest-client.inventory.url.")
                    .hasMessageEndingWith("No target got traffic in this test.");
        });
        assertThat(summary.getTestsSucceededCount()).isOne();
    }
}
