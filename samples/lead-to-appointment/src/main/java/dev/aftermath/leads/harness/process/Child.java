package dev.aftermath.leads.harness.process;

import static java.util.Objects.requireNonNull;

import dev.aftermath.process.ChildProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The parent's side of the conversation with one worker process. */
final class Child {

    private static final long PATIENCE_SECONDS = 120;

    private final ChildProcess process;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<Protocol.Answer>> waiting = new ConcurrentHashMap<>();

    Child(List<String> command) {
        process = ChildProcess.start(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT));
        Thread reader = new Thread(this::readAnswers, "worker-process-" + process.pid());
        reader.setDaemon(true);
        reader.start();
    }

    private void readAnswers() {
        String end = "ended";
        try {
            Protocol.read(
                    process.output(),
                    Protocol.Answer.class,
                    answer -> requireNonNull(waiting.get(answer.id())).complete(answer));
        } catch (IOException failure) {
            end = "can't be read: " + failure.getMessage();
        }
        String reason = end;
        waiting.forEach((id, answer) -> answer.complete(failure(id, reason)));
    }

    Protocol.Answer ask(Protocol.Operation operation, long tick, Protocol.@Nullable Delivery delivery) {
        long id = ids.incrementAndGet();
        CompletableFuture<Protocol.Answer> pending = new CompletableFuture<>();
        waiting.put(id, pending);
        Protocol.write(process.input(), new Protocol.Request(id, operation, tick, delivery));
        Protocol.Answer answer = pending.completeOnTimeout(
                        failure(id, "gave no answer in " + PATIENCE_SECONDS + " s"), PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
        waiting.remove(id);
        if (answer.error() != null) {
            throw new IllegalStateException("Worker process " + pid() + ": " + answer.error());
        }
        return answer;
    }

    private static Protocol.Answer failure(long id, String reason) {
        return new Protocol.Answer(id, List.of(), null, reason);
    }

    long pid() {
        return process.pid();
    }

    /** Sends SIGKILL, and returns the exit code once the process is gone. */
    int kill() {
        return process.kill();
    }

    /** Ends the process's input, and kills it only where it doesn't take the hint. */
    int stop() {
        try {
            process.input().close();
        } catch (IOException alreadyGone) {
            return kill();
        }
        return process.awaitExit(Duration.ofSeconds(PATIENCE_SECONDS));
    }
}
