package dev.aftermath.quarkus.client.kafka;

import static java.util.Objects.requireNonNull;

import dev.aftermath.probe.Probe;
import dev.aftermath.protocol.kafka.KafkaProtocol;
import dev.aftermath.quarkus.target.Redeliveries;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Has each consumer seek back, as it would after a rebalance, so that a record comes again with its own offset. Only a
 * consumer's own thread may do that, so it happens at its next poll, or between two fetches of one.
 */
@Singleton
public class KafkaRedeliveries implements Redeliveries {

    private static final long PATIENCE_SECONDS = 10;
    private static final ThreadLocal<@Nullable Consumer<?, ?>> POLLING = new ThreadLocal<>();
    // Quarkus Messaging may ask long after the trial.
    private static final Set<Object> VOID = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private record Source(Consumer<?, ?> consumer, TopicPartition partition) {}

    private final Targets targets;
    private final GroupJoins joins;
    private final Map<ConsumerRecord<?, ?>, Source> consumed = new HashMap<>();
    private final Set<Object> handedOn = new HashSet<>();
    private final Set<Object> unacknowledged = new HashSet<>();
    private final Map<Source, Long> rewinds = new HashMap<>();
    private final Set<Source> awaited = new HashSet<>();
    private List<Runnable> listening = List.of();
    private boolean dead;

    KafkaRedeliveries(Targets targets, GroupJoins joins) {
        this.joins = joins;
        this.targets = targets;
    }

    /** For the connector: whether a record's failure is that of a life that has crashed, and so must stop no channel. */
    public static boolean isVoid(Object record) {
        return VOID.contains(record);
    }

    /** For Quarkus Messaging: the failure of the message that has this metadata, or none where its record is void. */
    public static @Nullable Throwable unlessVoid(Iterable<?> metadata, @Nullable Throwable failure) {
        for (Object item : metadata) {
            if (item instanceof IncomingKafkaRecordMetadata<?, ?> kafka && isVoid(kafka.getRecord())) {
                return null;
            }
        }
        return failure;
    }

    @Override
    public synchronized void follow(boolean inATrial) {
        listening.forEach(Runnable::run);
        shortenFetches(false);
        listening = inATrial
                ? List.of(
                        Probe.KAFKA_POLL.listen((consumer, none) -> polls((Consumer<?, ?>) consumer)),
                        Probe.KAFKA_FETCH.listen((delegate, none) ->
                                Optional.ofNullable(POLLING.get()).ifPresent(this::polls)),
                        Probe.KAFKA_CLOSE.listen((consumer, none) -> closes((Consumer<?, ?>) consumer)),
                        Probe.KAFKA_RECORDS.listen((records, none) -> gets((ConsumerRecords<?, ?>) records)),
                        Probe.KAFKA_MESSAGE.listen((record, none) -> handsOn(record)),
                        Probe.KAFKA_ACK.listen((record, none) -> acknowledges(record)))
                : List.of();
        if (inATrial) {
            consumed.clear();
            handedOn.clear();
            unacknowledged.clear();
            rewinds.clear();
            awaited.clear();
        }
    }

    @Override
    public void awaitJoining() {
        joins.await();
    }

    @Override
    public void expectRedelivery() {
        shortenFetches(true);
    }

    private void shortenFetches(boolean on) {
        for (ProxiedTarget target : targets.proxied()) {
            if (target.proxy().protocol() instanceof KafkaProtocol kafka) {
                kafka.shortenFetches(on);
            }
        }
    }

    private synchronized void polls(Consumer<?, ?> consumer) {
        POLLING.set(consumer);
        rewinds.entrySet().removeIf(rewind -> {
            Source source = rewind.getKey();
            boolean its = source.consumer().equals(consumer);
            if (its && consumer.assignment().contains(source.partition())) {
                consumer.seek(source.partition(), rewind.getValue());
                awaited.add(source);
            }
            return its;
        });
        notifyAll();
    }

    /** A consumer commits its position as it closes, which one that crashes doesn't. */
    private synchronized void closes(Consumer<?, ?> consumer) {
        if (dead) {
            rewind(record -> requireNonNull(consumed.get(record)).consumer().equals(consumer));
            polls(consumer);
            awaited.removeIf(source -> source.consumer().equals(consumer));
        }
    }

    private synchronized void gets(ConsumerRecords<?, ?> records) {
        Consumer<?, ?> consumer = POLLING.get();
        if (consumer != null) {
            for (ConsumerRecord<?, ?> record : records) {
                Source source = new Source(consumer, new TopicPartition(record.topic(), record.partition()));
                consumed.put(record, source);
                awaited.remove(source);
            }
            notifyAll();
        }
    }

    private synchronized void handsOn(Object record) {
        handedOn.add(record);
        unacknowledged.add(record);
        if (dead) {
            VOID.add(record);
        }
    }

    private synchronized void acknowledges(Object record) {
        if (!isVoid(record)) {
            unacknowledged.remove(record);
        }
    }

    @Override
    public synchronized boolean haveRecords() {
        return !consumed.isEmpty();
    }

    @Override
    public synchronized void redeliver() {
        rewind(any -> true);
        awaitRecords();
    }

    @Override
    public synchronized void die() {
        dead = true;
        VOID.addAll(handedOn);
    }

    @Override
    public synchronized void revive() {
        dead = false;
        rewind(record -> isVoid(record) && unacknowledged.remove(record));
        awaitRecords();
    }

    private void rewind(Predicate<ConsumerRecord<?, ?>> wanted) {
        consumed.forEach((record, source) -> {
            if (wanted.test(record)) {
                rewinds.merge(source, record.offset(), Math::min);
            }
        });
    }

    /** A consumer that has stopped polls no more. */
    private void awaitRecords() {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        try {
            while (!(rewinds.isEmpty() && awaited.isEmpty()) && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
