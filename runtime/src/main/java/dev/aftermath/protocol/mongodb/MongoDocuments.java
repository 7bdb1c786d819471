package dev.aftermath.protocol.mongodb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCredential;
import com.mongodb.MongoNamespace;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.connection.ClusterConnectionMode;
import dev.aftermath.effect.EffectSource;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Json;
import dev.aftermath.wire.Route;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.jspecify.annotations.Nullable;

/** Reads the documents that a command selects, before and after it, with the driver that the application has. */
public final class MongoDocuments implements EffectSource {

    private static final JsonWriterSettings PLAIN = JsonWriterSettings.builder()
            .outputMode(JsonMode.RELAXED)
            .objectIdConverter((id, json) -> json.writeString(id.toHexString()))
            .dateTimeConverter((millis, json) ->
                    json.writeString(Instant.ofEpochMilli(millis).toString()))
            .decimal128Converter((decimal, json) -> json.writeString(decimal.toString()))
            .binaryConverter((binary, json) -> json.writeString(HexFormat.of().formatHex(binary.getData())))
            .build();

    /** What is watched in one collection. */
    private record Watch(BsonArray filters, Map<BsonValue, RawBsonDocument> documents) {}

    private final MongoClient client;
    private final Map<MongoNamespace, Watch> watched = new LinkedHashMap<>();

    /** Takes the application's own connection string, for its log-in, and any credential that is configured beside it. */
    public MongoDocuments(Route server, String connectionString, @Nullable MongoCredential credential) {
        MongoClientSettings.Builder settings = MongoClientSettings.builder()
                .applyToClusterSettings(
                        cluster -> cluster.hosts(List.of(new ServerAddress(server.host(), server.port())))
                                .mode(ClusterConnectionMode.SINGLE)
                                .serverSelectionTimeout(10, TimeUnit.SECONDS));
        Optional.ofNullable(credential != null ? credential : new ConnectionString(connectionString).getCredential())
                .ifPresent(settings::credential);
        client = MongoClients.create(settings.build());
    }

    @Override
    public void watch(CallRecord call) {
        Map<MongoNamespace, BsonArray> filters = new LinkedHashMap<>();
        for (String item : call.head().commit().scope()) {
            BsonDocument selection = BsonDocument.parse(item);
            MongoNamespace collection = new MongoNamespace(
                    selection.getString("db").getValue(),
                    selection.getString("collection").getValue());
            filters.computeIfAbsent(collection, first -> new BsonArray()).add(selection.get("filter"));
        }
        filters.forEach((collection, selected) -> {
            Watch watch =
                    watched.computeIfAbsent(collection, first -> new Watch(new BsonArray(), new LinkedHashMap<>()));
            watch.filters().addAll(selected);
            find(collection, selected).forEach(watch.documents()::putIfAbsent);
        });
    }

    @Override
    public void read(CallRecord call, boolean last) {
        watched.forEach((collection, watch) -> {
            // A document that was updated may no longer meet the filter that selected it.
            BsonArray filters = new BsonArray(watch.filters());
            filters.add(new BsonDocument(
                    "_id",
                    new BsonDocument(
                            "$in", new BsonArray(List.copyOf(watch.documents().keySet())))));
            Map<BsonValue, RawBsonDocument> now = find(collection, filters);
            if (Math.max(now.size(), watch.documents().size()) > MAX_RECORDS) {
                call.history().append(EffectSource.tooMany(call, collection.getCollectionName()));
            } else {
                Stream.concat(watch.documents().keySet().stream(), now.keySet().stream())
                        .distinct()
                        .forEach(
                                id -> report(call, collection, watch.documents().get(id), now.get(id)));
            }
            watch.documents().clear();
            watch.documents().putAll(now);
        });
        if (last) {
            watched.clear();
        }
    }

    private Map<BsonValue, RawBsonDocument> find(MongoNamespace collection, BsonArray filters) {
        Map<BsonValue, RawBsonDocument> found = new LinkedHashMap<>();
        client.getDatabase(collection.getDatabaseName())
                .getCollection(collection.getCollectionName(), RawBsonDocument.class)
                .find(new BsonDocument("$or", filters))
                .limit(MAX_RECORDS + 1)
                .forEach(document -> found.put(document.get("_id"), document));
        return found;
    }

    private static void report(
            CallRecord call, MongoNamespace collection, @Nullable RawBsonDocument old, @Nullable RawBsonDocument now) {
        if (!Objects.equals(old, now)) {
            JsonNode before = json(old);
            JsonNode after = json(now);
            RecordId id = RecordId.of(now == null ? before : after, List.of("_id"));
            call.history()
                    .append(RecordChange.between(
                            Origin.of(call.target(), collection.getCollectionName()), id, call, before, after));
        }
    }

    private static JsonNode json(@Nullable RawBsonDocument document) {
        return document == null ? MissingNode.getInstance() : Json.read(document.toJson(PLAIN));
    }

    @Override
    public void close() {
        client.close();
    }
}
