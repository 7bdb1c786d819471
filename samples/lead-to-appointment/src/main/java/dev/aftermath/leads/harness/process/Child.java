package dev.aftermath.leads.harness.process;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The parent's handle on one worker process. */
final class Child {

    private static final long PATIENCE_SECONDS = 120;

    private final Process process;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<Protocol.Answer>> waiting = new ConcurrentHashMap<>();

    Child(List<String> command) {
        try {
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException failure) {
            throw new IllegalStateException("Can't start a worker process: " + failure.getMessage(), failure);
        }
        Thread reader = new Thread(this::readAnswers, "worker-process-" + process.pid());
        reader.setDaemon(true);
        reader.start();
    }

    private void readAnswers() {
        String end = "ended";
        try {
            Protocol.read(
                    process.getInputStream(),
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
        Protocol.write(process.getOutputStream(), new Protocol.Request(id, operation, tick, delivery));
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
        return process.destroyForcibly().onExit().join().exitValue();
    }

    /** Ends the process's input, and kills it only where it doesn't take the hint. */
    int stop() {
        try {
            process.getOutputStream().close();
        } catch (IOException alreadyGone) {
            return kill();
        }
        process.onExit()
                .completeOnTimeout(process, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
        return kill();
    }
}
