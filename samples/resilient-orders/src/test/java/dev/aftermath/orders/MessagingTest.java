package dev.aftermath.orders;

import static dev.aftermath.orders.Shop.checkOut;
import static dev.aftermath.orders.Shop.newId;
import static dev.aftermath.orders.Shop.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.equalTo;

import dev.aftermath.Faults;
import dev.aftermath.it.support.Broker;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MessagingTest {
    @Inject
    Faults faults;

    @Inject
    Outbox outbox;

    @ConfigProperty(name = "servers.kafka")
    String broker;

    @Test
    @NeedsServers
    void anEventGoesOutExactlyWhenItsOrderIsStored() throws SQLException {
        String rolledBack = newId();
        String stored = newId();
        faults.target(DataSource.class).calls("COMMIT").forFirst(1).diesMidRequest();

        checkOut(rolledBack).statusCode(503);
        checkOut(stored).statusCode(204);
        outbox.relay();

        read("/orders/" + rolledBack).statusCode(404);
        assertThat(Broker.values(broker, "paid-orders")).contains(stored).doesNotContain(rolledBack);
    }

    @Test
    void aPoisonMessageDoesNotStopTheNext() {
        String poison = "no-such-order";
        String next = newId();
        checkOut(next).statusCode(204);

        try (Producer<String, String> warehouse = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker), new StringSerializer(), new StringSerializer())) {
            Stream.of(poison, next).forEach(id -> warehouse.send(new ProducerRecord<>("shipments", id)));
        }

        await().atMost(Duration.ofSeconds(40)).untilAsserted(() -> {
            read("/orders/" + next).body(equalTo("shipped"));
            assertThat(Broker.values(broker, "dead-letter-topic-shipments")).containsExactly(poison);
        });
    }
}
