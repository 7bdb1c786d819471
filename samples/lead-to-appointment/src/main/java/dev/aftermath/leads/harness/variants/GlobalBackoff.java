package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Job;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;
import java.util.Optional;

/** Looks only at the oldest pending job, so one lead's wait holds up all leads. */
final class GlobalBackoff extends AppointmentWorker {
    GlobalBackoff(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected Optional<Job> oldestDue(Tables tables, long now) {
        return oldestPending(tables).filter(job -> job.nextDue() <= now);
    }

    @Override
    public Optional<Long> nextDue() {
        return store.use(GlobalBackoff::oldestPending).map(Job::nextDue);
    }

    private static Optional<Job> oldestPending(Tables tables) {
        return tables.sql().first("SELECT * FROM jobs WHERE state = 'PENDING' ORDER BY id", Tables::job);
    }
}
