package dev.aftermath.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.search.Reducer.Verdict;
import dev.aftermath.search.Reduction.Stop;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReducerTest {

    private static final List<Integer> ITEMS = List.of(1, 2, 3, 4);

    private static Reduction<Integer> reduce(int budget, Predicate<List<Integer>> fails) {
        return Reducer.reduce(ITEMS, item -> true, budget, items -> new Verdict(fails.test(items), ""));
    }

    @Test
    void startsOverWhenADeletionFreesAnEarlierItem() {
        Reduction<Integer> reduction =
                reduce(100, items -> items.contains(3) && (items.contains(1) || !items.contains(4)));
        assertThat(reduction.remaining()).containsExactly(3);
        assertThat(reduction.stop()).isEqualTo(Stop.MINIMAL);
    }

    @Test
    void leavesAListThatDoesNotFail() {
        Reduction<Integer> reduction = reduce(100, items -> items.size() == 3);
        assertThat(reduction.stop()).isEqualTo(Stop.NOT_REPRODUCED);
        assertThat(reduction.remaining()).isEqualTo(ITEMS);
        assertThat(reduction.runs()).isEqualTo(1);
    }

    @Test
    void claimsMinimalityOnlyAfterAFullSweep() {
        assertThat(reduce(4, ITEMS::equals).stop()).isEqualTo(Stop.BUDGET_EXHAUSTED);
        assertThat(reduce(4, ITEMS::equals).runs()).isEqualTo(4);
        assertThat(reduce(5, ITEMS::equals).stop()).isEqualTo(Stop.MINIMAL);
    }

    @Test
    void anExceptionIsNotTheFailure() {
        Reduction<Integer> reduction = reduce(100, items -> items.get(1) > 0);
        assertThat(reduction.remaining()).containsExactly(3, 4);
        assertThat(reduction.deletions().get(2).verdict().reason()).startsWith("The run threw java.lang.");
    }

    @Test
    void refusesAnEmptyBudget() {
        assertThatThrownBy(() -> reduce(0, items -> true))
                .hasMessage("A reduction needs a budget of at least 1 run, but got 0.");
    }

    @Test
    void whateverTheProbeTheResultFailsKeepsPinnedItemsAndIsMinimal() {
        List<Integer> all = IntStream.range(0, 9).boxed().toList();
        for (int seed = 0; seed < 300; seed++) {
            long salt = seed;
            Predicate<List<Integer>> fails =
                    items -> items.equals(all) || new SplittableRandom(31 * salt + items.hashCode()).nextBoolean();
            Reduction<Integer> reduction =
                    Reducer.reduce(all, item -> item != 4, 1000, items -> new Verdict(fails.test(items), ""));
            List<Integer> left = reduction.remaining();
            assertThat(fails).accepts(left);
            assertThat(left).contains(4).isSorted();
            assertThat(left)
                    .noneMatch(gone -> gone != 4
                            && fails.test(left.stream()
                                    .filter(item -> !item.equals(gone))
                                    .toList()));
        }
    }
}
