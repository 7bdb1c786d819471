package dev.aftermath.appointments.engine;

import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.ScenarioReduction;
import dev.aftermath.report.Report;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report of a replay. Its verdict is the candidate's, since an unsafe worker is meant to fail. */
public final class ReplayReport {
    private ReplayReport() {}

    public static Report of(@Nullable Run unsafe, Run candidate, @Nullable ScenarioReduction reduction) {
        Map<String, Run> runs = new LinkedHashMap<>();
        if (unsafe != null) {
            runs.put("unsafe", unsafe);
        }
        runs.put("candidate", candidate);
        String summary = "The candidate " + (candidate.passed() ? "passed." : "failed.");
        return new Report(candidate.scenario(), true, candidate.passed(), summary, runs, null, reduction);
    }
}
