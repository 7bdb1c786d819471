package dev.aftermath.appointments.engine;

import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioReduction;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The content of a replay's {@code report.json}.
 *
 * @param runs by role, which is {@code unsafe} or {@code candidate}
 */
public record ReplayReport(
        int schemaVersion,
        Scenario scenario,
        boolean synthetic,
        Map<String, Run> runs,
        @Nullable ScenarioReduction reduction) {

    public ReplayReport(Scenario scenario, Map<String, Run> runs, @Nullable ScenarioReduction reduction) {
        this(1, scenario, true, runs, reduction);
    }
}
