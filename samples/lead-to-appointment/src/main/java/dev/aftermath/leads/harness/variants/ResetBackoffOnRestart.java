package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;

/** Also makes all pending work due when it starts. */
final class ResetBackoffOnRestart extends IgnoreRetryAfter {
    ResetBackoffOnRestart(Store store, Services services) {
        super(store, services);
        store.use(tables -> tables.sql().update("UPDATE jobs SET next_due = 0 WHERE state = 'PENDING'"));
    }
}
