package dev.aftermath.search;

import dev.aftermath.trial.Plan;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which plans to try.
 *
 * @param faulted the targets whose calls may be faulted
 * @param only the one plan to try, in place of a search
 * @param prunes whether to skip the plans that can show nothing new
 */
public record Scope(
        int depth,
        int maxTrials,
        FaultCatalog catalog,
        Predicate<String> faulted,
        Shard shard,
        @Nullable Plan only,
        boolean prunes) {
    /** One of {@code count} shares. Index 0 and index {@code count} are the same share, so numbering may start at 0 or 1. */
    public record Shard(int index, int count) {
        public static final Shard ALL = new Shard(0, 1);

        public Shard {
            if (count < 1 || index < 0 || index > count) {
                throw new IllegalArgumentException("There is no shard " + index + " of " + count
                        + ". Number them from 0 or from 1, with a count of at least 1.");
            }
        }

        /** Depends on the set of steps alone, so that shards agree even where they saw parallel calls in another order. */
        boolean owns(Plan plan) {
            long seed = plan.steps().stream()
                    .mapToLong(step -> step.toString().hashCode())
                    .map(hash -> hash * hash)
                    .sum();
            return new SplittableRandom(seed).nextInt(count) == index % count;
        }
    }
}
