package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Items;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;

/** Writes with an unkeyed POST, so the retry of a write whose reply was lost writes again. */
class FreshKeyOnRetry extends AppointmentWorker {
    FreshKeyOnRetry(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected Items ensure(Job job) {
        return services.client(job.phase()).post(null, job.write());
    }
}
