package dev.aftermath.orders;

import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.redis.datasource.value.ValueCommands;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** A cache that fails is only a miss. */
@ApplicationScoped
class TitleCache {
    private static final long SECONDS_KEPT = 600;

    private final ValueCommands<String, String> titles;
    private final CatalogueClient catalogue;

    TitleCache(RedisDataSource redis, @RestClient CatalogueClient catalogue) {
        this.titles = redis.value(String.class);
        this.catalogue = catalogue;
    }

    @Fallback(
            fallbackMethod = "uncached",
            skipOn = {ProcessingException.class, WebApplicationException.class})
    String title(String sku) {
        String title = titles.get("title:" + sku);
        if (title == null) {
            title = uncached(sku);
            titles.setex("title:" + sku, SECONDS_KEPT, title);
        }
        return title;
    }

    String uncached(String sku) {
        return catalogue.title(sku);
    }
}
