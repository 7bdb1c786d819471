package dev.aftermath.leads.harness.process;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import dev.aftermath.leads.harness.WorkerAdapter;
import dev.aftermath.leads.worker.AppointmentWorker;
import jakarta.enterprise.inject.Instance;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** The child's side. It ends with its standard input. */
@Command(name = ChildCommand.NAME, hidden = true)
public final class ChildCommand implements Callable<Integer> {

    public static final String NAME = "worker-process";

    private final Instance<AppointmentWorker> candidate;

    ChildCommand(Instance<AppointmentWorker> candidate) {
        this.candidate = candidate;
    }

    @Override
    public Integer call() throws IOException {
        Worker worker = new WorkerAdapter("candidate", candidate.get(), UnaryOperator.identity());
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            Protocol.read(
                    System.in,
                    Protocol.Request.class,
                    request -> threads.execute(() -> Protocol.write(System.out, answer(worker, request))));
        } finally {
            threads.shutdownNow();
        }
        return ExitCode.OK;
    }

    private static Protocol.Answer answer(Worker worker, Protocol.Request request) {
        try {
            List<WorkClaim> claims = switch (request.operation()) {
                case DELIVER -> {
                    Protocol.Delivery delivery = requireNonNull(request.delivery());
                    worker.deliver(delivery.fact(), delivery.id(), request.tick());
                    yield List.of();
                }
                case STEP -> worker.step(request.tick()).stream().toList();
                case NEXT_DUE -> List.of();
                case CLAIMS -> worker.claims();
            };
            return new Protocol.Answer(
                    request.id(),
                    claims,
                    worker.nextDue().stream().boxed().findFirst().orElse(null),
                    null);
        } catch (RuntimeException failure) {
            return new Protocol.Answer(request.id(), List.of(), null, failure.toString());
        }
    }
}
