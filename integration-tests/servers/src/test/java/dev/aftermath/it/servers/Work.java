package dev.aftermath.it.servers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes that a store must keep together or not at all.
 *
 * @param ids one for each write
 * @param pipelined whether the client sends them without waiting for replies
 */
record Work(List<Integer> ids, Ending ending, boolean pipelined) {
    enum Ending {
        AUTOCOMMIT,
        COMMIT,
        ROLLBACK
    }

    /** Each ending once, in a seeded order. Two consecutive seeds pipeline each ending once. */
    static List<Work> random(int seed) {
        Random random = new Random(seed);
        List<Work> all = new ArrayList<>();
        for (Ending ending : Ending.values()) {
            int first = 10 * all.size();
            int writes = ending == Ending.AUTOCOMMIT ? 1 : 1 + random.nextInt(3);
            all.add(new Work(
                    IntStream.range(first, first + writes).boxed().toList(), ending, (seed + all.size()) % 2 == 0));
        }
        Collections.shuffle(all, random);
        return all;
    }
}
