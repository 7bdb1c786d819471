package dev.aftermath.corpus.undecidable;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi.Charge;
import dev.aftermath.corpus.provider.ProviderApi.Note;
import dev.aftermath.corpus.provider.ProviderApi.Product;
import dev.aftermath.corpus.provider.ProviderApi.Query;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.logging.Logger;

/** Correct operations that look like bugs from outside. */
@Path("/storefront")
public class Storefront {
    private static final Logger LOG = Logger.getLogger(Storefront.class);
    private static final String WISH = "insert into wishes values (?, ?) on conflict do nothing";

    @Inject
    Database database;

    @Inject
    Providers providers;

    @Inject
    Titles titles;

    @POST
    @Path("search/{provider}/{id}")
    public void wishForTheFirstHit(Provider provider, String id) {
        List<Product> hits = providers.retrying(provider, api -> api.search(new Query("book")));
        database.update(WISH, id, hits.get(0).title());
    }

    @POST
    @Path("attempt-log/{provider}/{id}")
    public void chargeAndLogEachAttempt(Provider provider, String id) {
        providers.retrying(provider, api -> {
            database.update("insert into attempt_log (request) values (?)", id);
            return api.charge(id, new Charge(id, "goods", 1250));
        });
    }

    @POST
    @Path("audit/{provider}/{id}")
    public void chargeAndAudit(Provider provider, String id) {
        providers.chargeOnce(provider, id, 1250);
        bestEffort(() -> providers.client(provider).audit("audit-" + id, new Note(id, "charged")));
    }

    @POST
    @Path("activity/{id}")
    public void wishAndRecordActivity(String id) {
        database.update(WISH, id, "A book");
        bestEffort(() -> database.update("insert into activity values (?) on conflict do nothing", id));
    }

    @POST
    @Path("fallback/{provider}/{id}")
    public void wishWithAnyTitle(Provider provider, String id) {
        database.update(WISH, id, titles.title(provider));
    }

    private static void bestEffort(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            LOG.debug("An optional step failed", e);
        }
    }
}
