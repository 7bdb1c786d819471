package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;

/** Takes a version that it already has as new work, and supersedes nothing. */
class NoRevisionDedupe extends FreshKeyOnRetry {
    NoRevisionDedupe(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected boolean isNewIntent(Tables tables, Intent intent) {
        return tables.latestVersion(intent.leadId())
                .map(latest -> intent.version() >= latest)
                .orElse(true);
    }

    @Override
    protected void supersede(Tables tables, Intent newer) {}
}
