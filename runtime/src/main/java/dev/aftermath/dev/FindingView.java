package dev.aftermath.dev;

import dev.aftermath.quarkus.explore.Explored;
import dev.aftermath.report.ExplorationText;
import dev.aftermath.report.Stores;
import dev.aftermath.report.Story;
import dev.aftermath.search.ConfirmedFinding;
import java.util.List;
import java.util.Locale;

/**
 * A finding as it is shown.
 *
 * @param allowing the code that accepts it, or empty
 * @param test the source of a {@code @QuarkusTest} that pins it, with the request's secrets masked
 */
record FindingView(
        String kind,
        String target,
        String plan,
        boolean flaky,
        String message,
        List<Line> story,
        Stores stores,
        String advice,
        String allowing,
        String test) {

    /** A line of the story. {@code actor} is empty where it befalls everybody. */
    record Line(int number, long tick, String actor, String text, String sort) {

        static Line of(Story.Line line) {
            return new Line(
                    line.number(),
                    line.tick(),
                    line.actor() == null ? "" : line.actor().label(),
                    line.text(),
                    line.sort().name().toLowerCase(Locale.ROOT));
        }
    }

    static FindingView of(ConfirmedFinding finding, Explored exploration, String test) {
        return new FindingView(
                finding.kind(),
                finding.target(),
                finding.plan().toString(),
                finding.flaky(),
                finding.violation().message(),
                Story.lines(finding.trace(), finding.violation().entries()).stream()
                        .map(Line::of)
                        .toList(),
                Stores.of(finding.sighting(), exploration.outcome().faultFree(), exploration.rules()),
                finding.violation().advice(),
                ExplorationText.allowing(finding).orElse(""),
                test);
    }
}
