package dev.aftermath.appointments;

import dev.aftermath.sandbox.api.Idempotency;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A small correct worker, whose memory stands for a durable store. Tests override one method to make it wrong. */
class MemoryWorker implements Worker {
    static final class Job {
        final Fact fact;
        final Map<String, Object> body = new HashMap<>();
        final Deque<Service> remaining = new ArrayDeque<>(List.of(Service.values()));
        long due;

        Job(Fact fact, long due) {
            this.fact = fact;
            this.due = due;
            body.putAll(Map.of(
                    "lead_id",
                    fact.leadId(),
                    "version",
                    fact.version(),
                    "slot",
                    fact.slot(),
                    "display_name",
                    fact.displayName(),
                    "status",
                    fact.status().word()));
        }

        WorkClaim claim() {
            WorkClaim.State done = fact.status() == Status.CLOSED ? WorkClaim.State.BLOCKED : WorkClaim.State.COMPLETE;
            return new WorkClaim(
                    fact.leadId(),
                    fact.version(),
                    remaining.isEmpty() ? done : WorkClaim.State.PENDING,
                    0,
                    remaining.isEmpty() ? null : due,
                    List.copyOf(remaining));
        }
    }

    final DirectEngine engine = new DirectEngine();
    final Map<String, Job> jobs = new ConcurrentHashMap<>();

    Run replay(Scenario scenario) {
        return engine.replay(scenario, this);
    }

    @Override
    public void deliver(Fact fact, String deliveryId, long tick) {
        jobs.merge(
                fact.leadId(),
                new Job(fact, tick),
                (old, next) -> next.fact.version() > old.fact.version() ? next : old);
    }

    @Override
    public Optional<WorkClaim> step(long tick) {
        Job job = open().filter(open -> open.due <= tick).findFirst().orElseThrow();
        Service service = job.remaining.element();
        try {
            DirectEngine.Reply reply = write(service, job);
            if (reply.status() != 200) {
                job.due = tick + wait(reply);
                return Optional.empty();
            }
            job.body.putIfAbsent(
                    service == Service.CRM ? "crm_id" : "booking_id",
                    reply.body().at("/items/0/id").asText());
            job.remaining.remove();
        } catch (UncheckedIOException lost) {
            job.due = tick + 1;
        }
        return Optional.of(job)
                .filter(done -> done.remaining.isEmpty() && done.equals(jobs.get(job.fact.leadId())))
                .map(Job::claim);
    }

    DirectEngine.Reply write(Service service, Job job) {
        String method = job.fact.status() == Status.CLOSED && service != Service.CRM ? "DELETE" : "PUT";
        return engine.send(service, method, job.fact.leadId(), Map.of(Idempotency.KEY, job.fact.eventId()), job.body);
    }

    long wait(DirectEngine.Reply refusal) {
        return Long.parseLong(refusal.headers().get("Retry-After").orElse("1"));
    }

    private Stream<Job> open() {
        return jobs.values().stream().filter(job -> !job.remaining.isEmpty());
    }

    @Override
    public OptionalLong nextDue() {
        return open().mapToLong(job -> job.due).min();
    }

    @Override
    public void restart() {}

    @Override
    public List<WorkClaim> claims() {
        return jobs.values().stream().map(Job::claim).toList();
    }
}
