package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Items;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.Service;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;
import dev.aftermath.leads.worker.Write;

/** Lets outdated work run on, with writes that replace whatever is there. */
class NoExecutionFence extends AppointmentWorker {
    NoExecutionFence(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected void supersede(Tables tables, Intent newer) {}

    @Override
    protected Items ensure(Job job) {
        Intent intent = job.intent();
        Write write = new Write(
                intent.leadId(),
                intent.version(),
                intent.slot(),
                intent.displayName(),
                intent.status(),
                job.crmId(),
                job.bookingId());
        return services.client(job.phase()).post(job.phase() == Service.NOTIFICATIONS ? null : "replace", write);
    }
}
