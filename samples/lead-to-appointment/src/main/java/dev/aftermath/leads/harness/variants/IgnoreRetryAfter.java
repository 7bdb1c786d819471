package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.State;
import dev.aftermath.leads.worker.Store;

/** Retries at every tick whatever the service asked for, and so spends its budget inside the wait. */
class IgnoreRetryAfter extends AppointmentWorker {

    private static final int BUDGET = 3;

    IgnoreRetryAfter(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected Job afterFailure(Job job, long now, long retryAt) {
        return job.attempts() >= BUDGET ? job.ended(State.EXHAUSTED) : job.waitingUntil(now + 1);
    }
}
