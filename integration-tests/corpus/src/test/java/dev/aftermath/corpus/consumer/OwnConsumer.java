package dev.aftermath.corpus.consumer;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.eclipse.microprofile.config.ConfigProvider;

/** A consumer of the shipments that an application polls on a thread of its own. It reads only new records. */
final class OwnConsumer implements AutoCloseable {
    private final CountDownLatch polled = new CountDownLatch(1);
    private final CompletableFuture<Void> ended;
    private volatile boolean open = true;

    /** Returns when it has polled once, and so may still be joining its group. */
    OwnConsumer(String group, Consumer<String> work) throws InterruptedException {
        ended = CompletableFuture.runAsync(() -> poll(group, work), task -> new Thread(task).start());
        polled.await();
    }

    private void poll(String group, Consumer<String> work) {
        try (KafkaConsumer<String, String> consumer = subscribe(group)) {
            while (open) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> work.accept(record.value()));
                polled.countDown();
            }
        } finally {
            polled.countDown();
        }
    }

    /** A rebalance waits 3 s for such a member, if it doesn't poll. */
    static KafkaConsumer<String, String> subscribe(String group) {
        String servers = ConfigProvider.getConfig().getValue("kafka.bootstrap.servers", String.class);
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", servers, "group.id", group, "max.poll.interval.ms", "3000"),
                new StringDeserializer(),
                new StringDeserializer());
        consumer.subscribe(List.of("shipments"));
        return consumer;
    }

    @Override
    public void close() {
        open = false;
        ended.join();
    }
}
