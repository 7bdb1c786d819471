package dev.aftermath.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.check.Script;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoryTest {

    private static final String READS = "GET /prices; ".repeat(8);

    @Test
    void aLongStoryKeepsItsChangesAndLeavesOutTheRoutine() {
        Script script = new Script(1).play(READS + "-carts#1; " + READS);

        assertThat(Story.of(script.claiming(Claim.FAILED), List.of()))
                .containsExactly(
                        "1. shop GET /prices -> 200",
                        "2. shop GET /prices -> 200",
                        "...",
                        "10. db commits: delete in carts",
                        "...",
                        "18. shop GET /prices -> 200",
                        "19. the caller is told FAILED");
    }
}
