package dev.aftermath.leads.worker;

import jakarta.inject.Singleton;
import jakarta.ws.rs.ProcessingException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Takes intents in, and works each off as three idempotent writes. Its work is all in its {@link Store}, so it
 * may die at any point. Any thread may call {@link #receive}; one thread at a time calls {@link #step}.
 */
@Singleton
public class AppointmentWorker {

    private static final Logger LOG = Logger.getLogger(AppointmentWorker.class);

    protected final Store store;
    protected final Services services;

    // A wait that the store has failed to take. Without it the next step would call a service that asked for a pause.
    private volatile @Nullable Job unsaved;

    public AppointmentWorker(Store store, Services services) {
        this.store = store;
        this.services = services;
    }

    /** Returns, once the delivery is durable, whether it made new work. */
    public boolean receive(Intent intent, String deliveryId) {
        return store.transaction(tables -> {
            boolean isNew = isNewDelivery(tables, deliveryId) && isNewIntent(tables, intent);
            if (isNew) {
                supersede(tables, intent);
                tables.addJob(intent);
            }
            return isNew;
        });
    }

    /** Makes at most one write, for the oldest job that is due, and returns that job as the step left it. */
    public Optional<Job> step(InstantSource clock) {
        Job waiting = unsaved;
        if (waiting != null) {
            saveWait(waiting);
        }
        long now = clock.instant().getEpochSecond();
        return store.use(tables -> oldestDue(tables, now)).map(job -> advance(job, clock));
    }

    /** The second from which {@link #step} has something to do. It may be in the past. */
    public Optional<Long> nextDue() {
        return store.use(Tables::nextDue);
    }

    /** Each lead's job for its highest version. */
    public List<Job> latestJobs() {
        return store.use(Tables::latestJobs);
    }

    public Optional<Job> latestJob(String leadId) {
        return store.use(tables -> tables.latestJob(leadId));
    }

    private Job advance(Job due, InstantSource clock) {
        Job job = due;
        try {
            // Saved before it is sent: after a crash the retry has the same body, and a superseded job sends nothing.
            job = checkpoint(job.attempting(job.closing() ? Intent.CLOSED : operatorStatus(job.intent())));
            return job.state() == State.SUPERSEDED
                    ? job
                    : checkpoint(job.acknowledged(job.closing() ? undo(job) : ensure(job)));
        } catch (RefusedException | ProcessingException | TimeoutException failure) {
            // The write may have landed or not. Only a retry under the same key can tell.
            LOG.debugf(failure, "Job %d failed in phase %s", job.id(), job.phase());
            // A wait counts from the answer, rounded up, so that no retry comes early.
            long now = clock.instant().plusNanos(999_999_999).getEpochSecond();
            long retryAt = failure instanceof RefusedException refusal ? refusal.retryAt(now) : now;
            return saveWait(afterFailure(job, now, retryAt));
        }
    }

    private Job saveWait(Job job) {
        unsaved = job;
        Job saved = checkpoint(job);
        unsaved = null;
        return saved;
    }

    private Job checkpoint(Job job) {
        return store.use(tables -> tables.save(job)) ? job : job.ended(State.SUPERSEDED);
    }

    protected boolean isNewDelivery(Tables tables, String deliveryId) {
        return tables.addReceipt(deliveryId);
    }

    protected boolean isNewIntent(Tables tables, Intent intent) {
        return tables.latestVersion(intent.leadId())
                .map(latest -> intent.version() > latest)
                .orElse(true);
    }

    protected void supersede(Tables tables, Intent newer) {
        tables.supersede(newer.leadId());
    }

    protected Optional<Job> oldestDue(Tables tables, long now) {
        return tables.oldestDue(now);
    }

    /** An operator may change a contact at any moment, and the CRM knows before the worker does. */
    protected String operatorStatus(Intent intent) {
        return services.client(Service.CRM)
                .find(intent.leadId())
                .first()
                .map(Items.Item::status)
                .orElse(intent.status());
    }

    protected Items ensure(Job job) {
        return put(job);
    }

    /** A closed lead keeps its contact, and loses its booking and its confirmation. */
    private Items undo(Job job) {
        return job.phase() == Service.CRM
                ? put(job)
                : services.client(job.phase()).delete(job.intent().leadId(), job.idempotencyKey(), job.write());
    }

    private Items put(Job job) {
        return services.client(job.phase()).put(job.intent().leadId(), job.idempotencyKey(), job.write());
    }

    protected Job afterFailure(Job job, long now, long retryAt) {
        return job.waitingUntil(Math.max(now + 1, retryAt));
    }
}
