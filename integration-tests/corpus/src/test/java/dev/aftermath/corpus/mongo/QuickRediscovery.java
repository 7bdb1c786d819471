package dev.aftermath.corpus.mongo;

import com.mongodb.MongoClientSettings;
import io.quarkus.mongodb.runtime.MongoClientCustomizer;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;

/** After a reset the driver looks for its server again, by default no sooner than in half a second. This only saves time. */
@Singleton
class QuickRediscovery implements MongoClientCustomizer {

    @Override
    public MongoClientSettings.Builder customize(MongoClientSettings.Builder settings) {
        return settings.applyToServerSettings(server -> server.minHeartbeatFrequency(5, TimeUnit.MILLISECONDS));
    }
}
