package dev.aftermath.quarkus.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.Actor;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class UnfinishedWorkTest {
    private final UnfinishedWork work = new UnfinishedWork(null);

    @Test
    void aStageOfACompletableFutureEndsWithItsTask() {
        List<Runnable> handed = new ArrayList<>();
        CompletableFuture<Void> stage = CompletableFuture.completedFuture(1).thenRunAsync(() -> {}, handed::add);
        Runnable task = handed.get(0);

        work.submitted(task, Actor.JOB);
        assertThat(isRunning()).isTrue();
        work.started(task, Actor.JOB);
        task.run();
        assertThat(isRunning()).isTrue();
        work.runs(null);

        assertThat(stage).isDone();
        assertThat(isRunning()).isFalse();
    }

    private boolean isRunning() {
        return work.isRunning(Actor.JOB.trialId(), Set.of());
    }
}
