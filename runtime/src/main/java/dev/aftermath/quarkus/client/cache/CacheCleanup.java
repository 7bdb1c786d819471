package dev.aftermath.quarkus.client.cache;

import dev.aftermath.quarkus.target.Cleanup;
import io.quarkus.cache.CacheManager;
import io.quarkus.cache.CaffeineCache;
import jakarta.inject.Singleton;

/** Empties the caches that are in the application's memory. One in Redis outlives a crash. */
@Singleton
public class CacheCleanup implements Cleanup {

    private final CacheManager caches;

    CacheCleanup(CacheManager caches) {
        this.caches = caches;
    }

    @Override
    public void clearMemory() {
        caches.getCacheNames().stream()
                .flatMap(name -> caches.getCache(name).stream())
                .filter(CaffeineCache.class::isInstance)
                .forEach(cache -> cache.invalidateAll().await().indefinitely());
    }
}
