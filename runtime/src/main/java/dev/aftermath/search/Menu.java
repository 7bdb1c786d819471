package dev.aftermath.search;

import dev.aftermath.fault.Action;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What to try on a call. */
@FunctionalInterface
public interface Menu {
    List<PlannedFault> offers(Attempt call);

    /** What networks and overloaded servers really do. A target that doesn't speak HTTP gets the part that needs none. */
    static Menu standard(UnaryOperator<String> protocolOf) {
        List<PlannedFault> any = parse("resets", "responds-with:503", "responds-with:429", "responds-with:503 always");
        List<PlannedFault> writes = parse(
                "loses-reply",
                "commits-then-responds-with:504",
                "delivers-late",
                "loses-reply always",
                "loses-reply then responds-with:503");
        // Simple faults come first, so that a finding tells the shortest story.
        List<PlannedFault> all = Stream.concat(any.stream(), writes.stream())
                .sorted(Comparator.comparing(mishap -> mishap.retries() != null))
                .toList();
        return call -> {
            String protocol = protocolOf.apply(call.name().target());
            // Kafka's producer is made to try for two minutes, and drops its own duplicates.
            boolean coversRetries = call.tries() == 1 && !protocol.equals("kafka");
            List<PlannedFault> mishaps = call.write() ? all : any;
            return mishaps.stream()
                    .filter(mishap -> mishap.retries() == null || coversRetries)
                    .filter(mishap -> protocol.equals("http") || !isOnlyForHttp(mishap))
                    .toList();
        };
    }

    /** A session whose call is kept back holds its locks, and the retry would only wait for them. */
    private static boolean isOnlyForHttp(PlannedFault mishap) {
        return mishap.needsHttp() || mishap.first().action() == Action.Delivery.DELIVERS_LATE;
    }

    static Menu of(String... actionWords) {
        if (actionWords.length == 0) {
            throw new IllegalArgumentException("The menu is empty. Give at least one action, such as loses-reply.");
        }
        List<PlannedFault> mishaps = parse(actionWords);
        return call ->
                mishaps.stream().filter(mishap -> mishap.fits(call.name())).toList();
    }

    private static List<PlannedFault> parse(String... words) {
        return Arrays.stream(words).map(PlannedFault::parse).distinct().toList();
    }
}
