package dev.aftermath.deployment;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.probe.Hook;
import dev.aftermath.probe.Hook.Operand;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.internals.QuarkusInternals;
import io.quarkus.builder.Version;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class LinkageTest {
    private static final String POOL = "org.jboss.threads.EnhancedQueueExecutor";

    @Test
    void anInternalThatHasChangedStopsTheStartAndIsNamed() {
        // A Quarkus whose ExecutorRecorder has other methods.
        Linkage linkage = new Linkage(new ClassLoader(getClass().getClassLoader()) {
            @Override
            public InputStream getResourceAsStream(String name) {
                return super.getResourceAsStream(name.replace("ExecutorRecorder", "LaunchMode"));
            }
        });
        linkage.checkCallsOf(QuarkusInternals.class.getName());
        linkage.checkHook(new Hook(Probe.WORKER_POOL, POOL, "execute\\(.*", Operand.THIS));
        linkage.checkHook(new Hook(Probe.WORKER_POOL, POOL, "execute\\(.*", Operand.field("gone", String.class)));
        linkage.checkHook(new Hook(Probe.WORKER_POOL, POOL, "renamed\\(.*", Operand.THIS));

        assertThatThrownBy(linkage::assertComplete)
                .hasMessage("Aftermath can't run with the libraries of this application on Quarkus "
                        + Version.getVersion() + ". It needs io.quarkus.runtime.ExecutorRecorder.getCurrent, "
                        + POOL + ".gone, " + POOL + ".renamed, which these versions have changed or removed."
                        + " Upgrade Aftermath, or set quarkus.aftermath.enabled=false to start without it.");
    }
}
