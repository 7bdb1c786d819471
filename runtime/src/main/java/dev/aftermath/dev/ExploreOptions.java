package dev.aftermath.dev;

import static java.util.stream.Collectors.joining;

import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.report.ExplorationText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The explorer's options that the card and Dev MCP offer. Null stands for the default. */
record ExploreOptions(@Nullable Integer depth, @Nullable Integer settleSeconds, List<String> allowed) {

    private static final int USUAL_SECONDS_TO_SETTLE = 3600;

    /** Takes the allowed places as they are typed, with commas between them. */
    static ExploreOptions of(@Nullable Integer depth, @Nullable Integer settleSeconds, @Nullable String allowing) {
        return new ExploreOptions(
                depth,
                settleSeconds,
                Stream.of(Objects.requireNonNullElse(allowing, "").split(","))
                        .map(String::strip)
                        .filter(place -> !place.isEmpty())
                        .toList());
    }

    LiveExplorer applyTo(LiveExplorer explorer) {
        LiveExplorer patient = settleSeconds == null
                ? explorer.alwaysWatching()
                : explorer.settleWithin(Duration.ofSeconds(settleSeconds));
        return (depth == null ? patient : patient.depth(depth)).allowing(allowed.toArray(String[]::new));
    }

    /**
     * The calls that give a test's explorer these options, for one plan.
     *
     * @param mustWatch whether work follows the success, which a test watches for only where it is told to
     */
    List<String> asCode(boolean mustWatch) {
        List<String> calls = new ArrayList<>();
        if (settleSeconds != null || mustWatch) {
            calls.add("settleWithin(java.time.Duration.ofSeconds("
                    + Objects.requireNonNullElse(settleSeconds, USUAL_SECONDS_TO_SETTLE) + "))");
        }
        if (!allowed.isEmpty()) {
            calls.add(allowed.stream().map(ExplorationText::literal).collect(joining(", ", "allowing(", ")")));
        }
        return calls;
    }
}
