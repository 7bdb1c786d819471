package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;

/** Tells leads apart by name, so it drops a namesake. */
final class KeyByDisplayName extends AppointmentWorker {
    KeyByDisplayName(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected boolean isNewIntent(Tables tables, Intent intent) {
        return super.isNewIntent(tables, intent) && tables.addReceipt("display name " + intent.displayName());
    }
}
