package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.Intent;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;

/** Also never reads the status that an operator set in the CRM. */
class ReplaceWholeContact extends NoExecutionFence {
    ReplaceWholeContact(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected String operatorStatus(Intent intent) {
        return intent.status();
    }
}
