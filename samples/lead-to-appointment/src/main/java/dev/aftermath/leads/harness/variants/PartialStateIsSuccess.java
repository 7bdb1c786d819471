package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.State;
import dev.aftermath.leads.worker.Store;

/** Claims complete at the first failed write. */
final class PartialStateIsSuccess extends AppointmentWorker {
    PartialStateIsSuccess(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected Job afterFailure(Job job, long now, long retryAt) {
        return job.ended(State.COMPLETE);
    }
}
