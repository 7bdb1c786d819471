package dev.aftermath.leads.harness;

import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.State;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** Lets a replay drive an {@link AppointmentWorker}. A worker of your own needs a class like this one, and no more. */
public final class WorkerAdapter implements Worker {

    private final String name;
    private final UnaryOperator<AppointmentWorker> restart;
    private volatile AppointmentWorker worker;

    /** Takes the worker, and the way to get from it to the one that runs after a restart. */
    public WorkerAdapter(String name, AppointmentWorker worker, UnaryOperator<AppointmentWorker> restart) {
        this.name = name;
        this.worker = worker;
        this.restart = restart;
    }

    @Override
    public void deliver(Fact fact, String deliveryId, long tick) {
        worker.receive(
                new Intent(
                        fact.leadId(),
                        fact.version(),
                        fact.slot(),
                        fact.displayName(),
                        fact.status().word()),
                deliveryId);
    }

    @Override
    public Optional<WorkClaim> step(long tick) {
        return worker.step(InstantSource.fixed(Instant.ofEpochSecond(tick)))
                .filter(job -> job.state() != State.PENDING && job.state() != State.SUPERSEDED)
                .map(WorkerAdapter::claim);
    }

    @Override
    public OptionalLong nextDue() {
        return worker.nextDue().map(OptionalLong::of).orElseGet(OptionalLong::empty);
    }

    @Override
    public synchronized void restart() {
        worker = restart.apply(worker);
    }

    @Override
    public List<WorkClaim> claims() {
        return worker.latestJobs().stream().map(WorkerAdapter::claim).toList();
    }

    @Override
    public String name() {
        return name;
    }

    AppointmentWorker worker() {
        return worker;
    }

    private static WorkClaim claim(Job job) {
        return new WorkClaim(
                job.intent().leadId(),
                job.intent().version(),
                WorkClaim.State.valueOf(job.state().name()),
                job.attempts(),
                job.state() == State.PENDING ? job.nextDue() : null,
                job.remaining().stream()
                        .map(service -> Service.valueOf(service.name()))
                        .toList());
    }
}
