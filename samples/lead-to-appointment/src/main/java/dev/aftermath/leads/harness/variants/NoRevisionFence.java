package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;

/** Also accepts old and repeated versions. */
final class NoRevisionFence extends NoExecutionFence {
    NoRevisionFence(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected boolean isNewIntent(Tables tables, Intent intent) {
        return true;
    }
}
