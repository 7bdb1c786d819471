package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.quarkus.target.Cleanup;
import io.quarkus.arc.InjectableInstance;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManagerFactory;

/** Empties Hibernate's second-level cache. */
@Singleton
public class EntityCacheCleanup implements Cleanup {

    private final InjectableInstance<EntityManagerFactory> units;

    EntityCacheCleanup(@Any InjectableInstance<EntityManagerFactory> units) {
        this.units = units;
    }

    @Override
    public void clearMemory() {
        units.listActive().forEach(unit -> unit.getCache().evictAll());
    }
}
