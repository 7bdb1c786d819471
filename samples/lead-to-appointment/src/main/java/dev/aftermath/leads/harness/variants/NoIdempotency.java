package dev.aftermath.leads.harness.variants;

import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import dev.aftermath.leads.worker.Tables;

/** Takes even a repeated delivery id as new work. */
final class NoIdempotency extends NoRevisionDedupe {
    NoIdempotency(Store store, Services services) {
        super(store, services);
    }

    @Override
    protected boolean isNewDelivery(Tables tables, String deliveryId) {
        return true;
    }
}
