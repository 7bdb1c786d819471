package dev.aftermath.corpus.crashes;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import io.quarkus.redis.datasource.RedisDataSource;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

@Singleton
class Stores implements Ledger {

    @Inject
    Database database;

    @Inject
    Providers providers;

    @Inject
    RedisDataSource redis;

    @Override
    public int update(String sql, Object... parameters) {
        return database.update(sql, parameters);
    }

    @Override
    public List<String> query(String sql, Object... parameters) {
        return database.query(sql, parameters);
    }

    @Override
    public void charge(String order) {
        providers.chargeOnce(Provider.SANDBOX, order, 100);
    }

    @Override
    public void charge(String key, String order) {
        providers.client(Provider.SANDBOX).charge(key, new ProviderApi.Charge(order, "shipping", 100));
    }

    @Override
    public String redis(String command, String... arguments) {
        return Objects.toString(redis.execute(command, arguments), "");
    }
}
