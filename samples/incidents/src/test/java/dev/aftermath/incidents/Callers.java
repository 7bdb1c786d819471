package dev.aftermath.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import io.restassured.RestAssured;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Requests that the test doesn't wait for. */
public final class Callers {
    public static final Duration PATIENCE = Duration.ofSeconds(20);

    private Callers() {}

    /** The status, once there is one. */
    public static CompletableFuture<Integer> call(String path) {
        return CompletableFuture.supplyAsync(
                () -> RestAssured.get(path).statusCode(), task -> new Thread(task).start());
    }

    public static List<CompletableFuture<Integer>> rush(int callers, String path) {
        return Stream.generate(() -> call(path)).limit(callers).toList();
    }

    /** Sends a rush into a full pool, and returns when all have asked it. The result is the first status that any gets. */
    public static CompletableFuture<Object> firstAnswer(int callers, String path, ActiveFault exhausted) {
        List<CompletableFuture<Integer>> calls = rush(callers, path);
        exhausted.awaitStrikes(callers, PATIENCE);
        return CompletableFuture.anyOf(calls.toArray(CompletableFuture<?>[]::new));
    }

    public static void assertStillWaits(CompletableFuture<?> answer) {
        assertThat(answer).failsWithin(Duration.ofMillis(1500)).withThrowableOfType(TimeoutException.class);
    }
}
