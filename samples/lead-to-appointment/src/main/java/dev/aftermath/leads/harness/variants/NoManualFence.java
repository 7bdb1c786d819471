package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;

/** Also drops operators' facts, which are those with a status other than open. */
final class NoManualFence extends ReplaceWholeContact {
    NoManualFence(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected boolean isNewIntent(Tables tables, Intent intent) {
        return intent.status().equals(Intent.OPEN) && super.isNewIntent(tables, intent);
    }
}
