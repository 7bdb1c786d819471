package dev.aftermath.it.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.aftermath.Call;
import dev.aftermath.Effects;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Broker;
import io.quarkus.redis.client.RedisClientName;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.bson.Document;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The effects on Redis, MongoDB and Kafka. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class StoreEffectsTest {

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    RedisDataSource redis;

    @Inject
    @RedisClientName("numbered")
    RedisDataSource numbered;

    @Inject
    MongoClient mongo;

    @ConfigProperty(name = "kafka.bootstrap.servers")
    String bootstrap;

    @ConfigProperty(name = "servers.kafka")
    String broker;

    private List<String> changes(String pointer) {
        return Changes.of(effects.all(), pointer);
    }

    @Test
    void redisKeysOfEachType() {
        redis.execute("SET", "credit:7", "10");
        redis.execute("DECRBY", "credit:7", "3");
        redis.execute("SET", "credit:7", "7");
        redis.execute("HSET", "cart:7", "tea", "2");
        redis.execute("RPUSH", "queue:7", "a");
        redis.execute("RPUSH", "queue:7", "b");
        redis.execute("DEL", "credit:7");

        assertThat(changes("/value"))
                .containsExactly(
                        "CREATE credit:{id} >10",
                        "UPDATE credit:{id} 10>7",
                        "CREATE cart:{id} >{\"tea\":\"2\"}",
                        "CREATE queue:{id} >[\"a\"]",
                        "UPDATE queue:{id} [\"a\"]>[\"a\",\"b\"]",
                        "CANCEL credit:{id} 7>");
        assertThat(effects.all().get(0).identity()).isEqualTo("credit:7");
    }

    @Test
    void redisTransactionsAndScripts() {
        redis.withTransaction(transaction -> {
            transaction.value(Long.class).incr("tally:1");
            transaction.value(Long.class).incr("tally:1");
        });
        redis.withTransaction(transaction -> {
            transaction.value(Long.class).incr("tally:1");
            transaction.discard();
        });
        redis.execute("EVAL", "return redis.call('INCRBY', KEYS[1], ARGV[1])", "1", "tally:1", "5");

        assertThat(changes("/value")).containsExactly("CREATE tally:{id} >2", "UPDATE tally:{id} 2>7");
    }

    @Test
    void redisIsReadInTheClientsOwnDatabase() {
        redis.execute("SET", "twin:1", "0");
        numbered.execute("SET", "twin:1", "3");

        assertThat(Changes.of(effects.of("redis:numbered"), "/value")).containsExactly("CREATE twin:{id} >3");
    }

    @Test
    void mongoDocuments() {
        MongoCollection<Document> wallets = mongo.getDatabase("bank").getCollection("wallets");

        wallets.insertOne(new Document("_id", 1).append("amount", 10));
        wallets.updateOne(Filters.eq("amount", 10), Updates.inc("amount", -3));
        wallets.updateOne(Filters.eq("amount", 99), Updates.inc("amount", -3));
        wallets.updateOne(Filters.eq("owner", "ada"), Updates.set("amount", 4), new UpdateOptions().upsert(true));
        wallets.findOneAndUpdate(Filters.eq("owner", "ada"), Updates.inc("amount", 1));
        wallets.deleteOne(Filters.eq("amount", 7));

        assertThat(changes("/amount"))
                .containsExactly(
                        "CREATE wallets >10",
                        "UPDATE wallets 10>7",
                        "CREATE wallets >4",
                        "UPDATE wallets 4>5",
                        "CANCEL wallets 7>");
    }

    @Test
    void mongoErrorsAreErrorsAndNoEffects() {
        MongoCollection<Document> seats = mongo.getDatabase("bank").getCollection("seats");
        seats.insertOne(new Document("_id", 1));

        assertThatThrownBy(() -> seats.insertOne(new Document("_id", 1))).hasMessageContaining("E11000");
        faults.target(MongoClient.class).calls("insert seats").failsWith("50");
        assertThatThrownBy(() -> seats.insertOne(new Document("_id", 2)))
                .isInstanceOfSatisfying(
                        MongoException.class,
                        failure -> assertThat(failure.getCode()).isEqualTo(50));

        assertThat(faults.target(MongoClient.class)
                        .calls("insert seats")
                        .traffic()
                        .calls())
                .extracting(Call::status)
                .containsExactly(200, 500, 500);
        assertThat(changes("/_id")).containsExactly("CREATE seats >1");
    }

    private Producer<String, String> producer(Map<String, Object> settings) {
        Map<String, Object> config = new HashMap<>(settings);
        config.put("bootstrap.servers", bootstrap);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    /** Waits until the topic has a leader, so that no later send is retried for that. */
    private Producer<String, String> producer(String topic, Map<String, Object> settings) throws Exception {
        try (Producer<String, String> direct = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker), new StringSerializer(), new StringSerializer())) {
            direct.send(new ProducerRecord<>(topic, "first")).get();
        }
        return producer(settings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void aKafkaRecord(String compression) throws Exception {
        try (Producer<String, String> producer = producer(Map.of("compression.type", compression))) {
            ProducerRecord<String, String> record = new ProducerRecord<>("paid", "order-7", "{\"amount\":3}");
            record.headers().add("source", "shop".getBytes(UTF_8));
            producer.send(record).get();
        }

        assertThat(changes(""))
                .containsExactly(
                        "CREATE paid >{\"key\":\"order-7\",\"value\":{\"amount\":3},\"headers\":{\"source\":\"shop\"}}");
        assertThat(effects.all().get(0).identity()).isEqualTo("order-7");
    }

    @ParameterizedTest
    @CsvSource({"all, 1", "1, 2"})
    void aResendIsAsManyEffectsAsTheTopicHolds(String acks, int records) throws Exception {
        String topic = "resent-" + acks;
        try (Producer<String, String> producer = producer(topic, Map.of("acks", acks))) {
            faults.target(Producer.class).calls("Produce").forFirst(1).losesReply();
            producer.send(new ProducerRecord<>(topic, "again")).get();
        }

        assertThat(Broker.values(broker, topic)).filteredOn("again"::equals).hasSize(records);
        assertThat(effects.all()).hasSize(records);
    }

    @Test
    void aKafkaTransactionCountsOnceItIsCommitted() throws Exception {
        try (Producer<String, String> producer = producer(Map.of("transactional.id", "till"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("booked", "aborted")).get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("booked", "committed")).get();
            assertThat(effects.all()).isEmpty();
            producer.commitTransaction();
        }

        assertThat(changes("/value")).containsExactly("CREATE booked >committed");
    }

    @Test
    void kafkaErrorsAreErrorsAndNoEffects() throws Exception {
        try (Producer<String, String> producer =
                producer("refused", Map.of("acks", "1", "max.request.size", 3_000_000))) {
            assertThatThrownBy(() -> producer.send(new ProducerRecord<>("refused", "x".repeat(1_100_000)))
                            .get())
                    .hasMessageContaining("RecordTooLargeException");
            faults.target(Producer.class).calls("Produce").forFirst(1).failsWith("NOT_ENOUGH_REPLICAS");
            producer.send(new ProducerRecord<>("refused", "retried")).get();
        }

        assertThat(faults.target(Producer.class).calls("Produce").traffic().calls())
                .extracting(Call::status)
                .containsExactly(500, 500, 200);
        assertThat(changes("/value")).containsExactly("CREATE refused >retried");
    }
}
