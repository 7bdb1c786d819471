package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.Target;
import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Drill;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.Proxy;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.serialization.StringSerializer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(JvmServers.class)
class KafkaTest {
    @Singleton
    static class Listener {
        final List<String> heard = new CopyOnWriteArrayList<>();

        @Incoming("heard")
        void hear(String value) {
            heard.add(value);
        }
    }

    /** Names the broker in another way than {@code kafka.bootstrap.servers} does. */
    @Singleton
    static class Configurations {
        @Produces
        @Identifier("billing")
        Map<String, Object> namedLikeItsChannel(@ConfigProperty(name = "servers.kafka") String broker) {
            return Map.of("bootstrap.servers", broker.replace("127.0.0.1", "localhost"));
        }

        @Produces
        @Identifier("second-cluster")
        Map<String, Object> namedByItsChannel(@ConfigProperty(name = "servers.kafka") String broker) {
            return namedLikeItsChannel(broker);
        }
    }

    @Inject
    @Channel("billing")
    MutinyEmitter<String> billing;

    @Inject
    @Channel("shipping")
    MutinyEmitter<String> shipping;

    @Inject
    Faults faults;

    @Inject
    Listener listener;

    @Inject
    @Channel("orders")
    MutinyEmitter<String> orders;

    @Inject
    @Channel("audit")
    MutinyEmitter<String> audit;

    @ConfigProperty(name = "servers.kafka")
    String broker;

    @ConfigProperty(name = "kafka.bootstrap.servers")
    String bootstrap;

    private static Channel channel(String name) throws NoSuchFieldException {
        return KafkaTest.class.getDeclaredField(name).getAnnotation(Channel.class);
    }

    @Test
    void drill() throws NoSuchFieldException {
        new Drill(faults.target(MutinyEmitter.class, channel("audit")), () -> audit.sendAndAwait("drill"))
                .run("TimeoutException");
    }

    @Test
    void clientsStayOnTheProxyAfterTheyHaveReadMetadata() throws Exception {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", bootstrap))) {
            assertThat(admin.describeCluster().nodes().get())
                    .extracting(Node::port)
                    .hasSize(1)
                    .noneMatch(port -> broker.endsWith(":" + port));
        }
        assertThat(faults.target(Admin.class).calls("DescribeCluster").traffic().count())
                .isPositive();

        orders.sendAndAwait("first");
        Drill.eventually(() -> assertThat(listener.heard).contains("first"));
        try (ActiveFault hold = faults.target("kafka:heard").holds()) {
            orders.sendAndAwait("second");
            hold.awaitStrike(Drill.PATIENCE);
        }
        assertThat(faults.target("kafka:orders").calls("Produce").traffic().count())
                .isGreaterThanOrEqualTo(2);
        // These go to the group's coordinator, whose address comes from another response.
        Drill.eventually(() -> assertThat(faults.target("kafka:heard")
                        .calls("Heartbeat")
                        .traffic()
                        .count())
                .isPositive());
    }

    @Test
    void anOutageStrikesASendAndNotAnIdleProducersReconnects() {
        billing.sendAndAwait("before");
        Drill.eventually(() ->
                assertThat(faults.target("kafka:billing").traffic().calls()).allMatch(call -> call.status() == 200));
        CompletableFuture<Void> sent;

        try (ActiveFault outage = faults.target("kafka:billing").unavailable()) {
            awaitReconnects("kafka:billing");
            assertThat(outage.strikes()).isZero();
            sent = billing.send("during").subscribeAsCompletionStage();
            outage.awaitStrike(Drill.PATIENCE);
        }
        assertThat(sent).succeedsWithin(Drill.PATIENCE);
    }

    @Test
    void anOutageStrikesARecordThatWasWaitingToBeSent() {
        Map<String, Object> config =
                Map.of("bootstrap.servers", bootstrap, "linger.ms", 600_000, "delivery.timeout.ms", 700_000);
        try (Producer<String, String> producer =
                new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>("audit", "lingering"));
            try (ActiveFault outage = faults.target(Producer.class).unavailable()) {
                outage.awaitStrike(Drill.PATIENCE);
            }
        }
    }

    @Test
    void anOutageStrikesARequestAndNotAnIdleAdminClientsReconnects() throws Exception {
        try (Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", bootstrap))) {
            admin.listTopics().names().get();
            try (ActiveFault outage = faults.target(Admin.class).unavailable()) {
                awaitReconnects("kafka:<default>");
                assertThat(outage.strikes()).isZero();
                admin.listTopics();
                outage.awaitStrike(Drill.PATIENCE);
            }
        }
    }

    private static void awaitReconnects(String target) {
        Proxy proxy = Targets.current().named(target).get(0).proxy();
        AtomicInteger connects = new AtomicInteger();
        Runnable stop = Probe.CONNECT.listen((host, port) -> {
            if (port instanceof Integer number && proxy.owns(number)) {
                connects.incrementAndGet();
            }
        });
        try {
            Drill.eventually(() -> assertThat(connects).hasPositiveValue());
        } finally {
            stop.run();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aConsumerMeetsAFaultAndThenMissesNothing(boolean outage) {
        orders.sendAndAwait("before " + outage);
        Drill.eventually(() -> assertThat(listener.heard).contains("before " + outage));

        Target consumer = faults.target("kafka:heard");
        try (ActiveFault fault =
                outage ? consumer.unavailable() : consumer.calls("Fetch").hangs()) {
            fault.awaitStrike(Drill.PATIENCE);
            orders.sendAndAwait("during " + outage);
            assertThat(listener.heard).doesNotContain("during " + outage);
        }
        Drill.eventually(() -> assertThat(listener.heard).contains("during " + outage));
    }

    @Test
    void anIdempotentProducerSurvivesALostReply() {
        orders.sendAndAwait("before");
        faults.target("kafka:orders").calls("Produce").forFirst(1).losesReply();
        orders.sendAndAwait("once");
        assertThat(faults.target("kafka:orders").calls("Produce").traffic().count())
                .isGreaterThanOrEqualTo(3);
        assertThat(Broker.values(broker, "orders")).containsOnlyOnce("once");
    }

    @ParameterizedTest
    @ValueSource(strings = {"billing", "shipping"})
    void aChannelThatABeanConfiguresReachesThatBrokerThroughItsProxy(String name) {
        (name.equals("billing") ? billing : shipping).sendAndAwait(name);
        assertThat(faults.target("kafka:" + name).calls("Produce").traffic().count())
                .isPositive();
        assertThat(Targets.current()
                        .named("kafka:" + name)
                        .get(0)
                        .proxy()
                        .upstream()
                        .host())
                .isEqualTo("localhost");
    }
}
