package dev.aftermath.deployment;

import dev.aftermath.probe.Hook;
import dev.aftermath.probe.Hook.Operand;
import dev.aftermath.probe.Probe;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** Puts the probes into those libraries that the application has, and checks the internals that Aftermath needs of them. */
@BuildSteps(onlyIf = Enabled.class)
class HooksProcessor {
    private static final String POOL = "io.agroal.pool.ConnectionPool";
    private static final String NETTY_TASKS = "io.netty.util.concurrent.";
    private static final String NETTY_PIPELINE = "io.netty.channel.DefaultChannelPipeline$HeadContext";
    private static final String POOLLESS = "io.agroal.pool.Poolless";
    private static final Operand POOL_CONFIGURATION =
            Operand.field("configuration", "io.agroal.api.configuration.AgroalConnectionPoolConfiguration");

    private static final String PRODUCER_METADATA = "org.apache.kafka.clients.producer.internals.ProducerMetadata";
    private static final String KAFKA_CONSUMERS = "org.apache.kafka.clients.consumer.internals.";
    private static final String KAFKA_CLUSTER = "org.apache.kafka.common.Cluster";

    private static final String SERVER_CONNECTION = "io.vertx.core.http.impl.Http1xServerConnection";
    private static final String VERTX_POOL = "io.vertx.core.net.impl.pool.";
    private static final Hook LEASE = new Hook(
            Probe.TASK_INTERRUPT,
            VERTX_POOL + "SimpleConnectionPool$LeaseImpl",
            "emit\\(.*",
            Operand.field("handler", "io.vertx.core.Handler"));

    private static final Hook WORKER_TASK = new Hook(
            Probe.TASK_RUN,
            "org.jboss.threads.EnhancedQueueExecutor$Task",
            "run\\(.*",
            Operand.field("delegate", Runnable.class));
    private static final String SCHEDULER = "io.quarkus.scheduler.runtime.SimpleScheduler";
    private static final Operand LAST_RUN = Operand.field("lastFireTime", ZonedDateTime.class);

    private static final List<Hook> HOOKS = List.of(
            // Agroal makes this check once it knows that the transaction has no connection to lend again.
            new Hook(Probe.JDBC_POOL, POOL, "checkMultipleAcquisition\\(.*", POOL_CONFIGURATION),
            new Hook(Probe.JDBC_POOL, POOLLESS, "checkMultipleAcquisition\\(.*", POOL_CONFIGURATION),
            // A health check waits for a connection without that check.
            new Hook(Probe.JDBC_POOL, POOL, "isHealthy\\(.*", POOL_CONFIGURATION, Operand.argument(0)),
            new Hook(Probe.JDBC_POOL, POOLLESS, "isHealthy\\(.*", POOL_CONFIGURATION, Operand.argument(0)),
            new Hook(
                    Probe.JDBC_DATASOURCE,
                    "io.quarkus.agroal.runtime.DataSources",
                    "createDataSource\\(Ljava/lang/String;.*",
                    Operand.argument(0)),
            new Hook(Probe.JDBC_FACTORY, DataProcessor.CONNECTION_FACTORY, "<init>\\(.*", Operand.argument(0)),
            new Hook(
                    Probe.JDBC_RETURN,
                    "io.agroal.pool.ConnectionHandler",
                    "resetConnection\\(.*",
                    Operand.THIS,
                    Operand.field("connection", "java.sql.Connection")),
            new Hook(
                    Probe.JDBC_STATEMENT,
                    "io.agroal.pool.wrapper.ConnectionWrapper",
                    "prepare(Statement|Call)\\(.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.JDBC_STATEMENT,
                    "io.agroal.pool.wrapper.StatementWrapper",
                    "(execute\\w*|addBatch)\\(Ljava/lang/String;.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.JDBC_FLUSH,
                    POOL,
                    "flushPool\\(.*",
                    Operand.field("housekeepingExecutor", "io.agroal.pool.util.PriorityScheduledExecutor")),
            new Hook(
                    Probe.REACTIVE_POOL,
                    "io.vertx.sqlclient.impl.pool.SqlConnectionPool",
                    "(acquire|execute)\\(.*",
                    Operand.THIS),
            new Hook(
                    Probe.BREAKER,
                    "io.smallrye.faulttolerance.core.circuit.breaker.CircuitBreaker",
                    "apply\\(.*",
                    Operand.THIS),
            new Hook(Probe.WORKER_POOL, "org.jboss.threads.EnhancedQueueExecutor", "execute\\(.*", Operand.THIS),
            new Hook(
                    Probe.MONGO_OPERATION,
                    "com.mongodb.internal.connection.BaseCluster",
                    "selectServer(Async)?\\(.*",
                    Operand.field("description", "com.mongodb.connection.ClusterDescription")),
            new Hook(
                    Probe.KAFKA_OPERATION,
                    "org.apache.kafka.clients.producer.KafkaProducer",
                    "(doSend|partitionsFor|initTransactions|(commit|abort|sendOffsetsTo)Transaction)\\(.*",
                    Operand.field("metadata", PRODUCER_METADATA).then(PRODUCER_METADATA, "fetch", KAFKA_CLUSTER)),
            // Records that were sent earlier, and still wait for their broker.
            new Hook(
                    Probe.KAFKA_OPERATION,
                    "org.apache.kafka.clients.producer.internals.RecordAccumulator",
                    "batchReady\\(ZL[^;]+;Lorg/apache/kafka/common/Node;.*",
                    Operand.argument(2)),
            // Each request asks this to choose its broker, but for the client's own request for metadata.
            new Hook(
                    Probe.KAFKA_OPERATION,
                    "org.apache.kafka.clients.admin.internals.AdminMetadataManager",
                    "isReady\\(.*",
                    Operand.field("cluster", KAFKA_CLUSTER)),
            new Hook(Probe.KAFKA_POLL, CrashProcessor.KAFKA_CONSUMER, "poll\\(.*", Operand.THIS),
            new Hook(Probe.KAFKA_FETCH, KAFKA_CONSUMERS + "ClassicKafkaConsumer", "pollForFetches\\(.*", Operand.THIS),
            new Hook(Probe.KAFKA_FETCH, KAFKA_CONSUMERS + "AsyncKafkaConsumer", "pollForFetches\\(.*", Operand.THIS),
            new Hook(Probe.KAFKA_CLOSE, CrashProcessor.KAFKA_CONSUMER, "close\\(.*", Operand.THIS),
            new Hook(
                    Probe.KAFKA_RECORDS,
                    KAFKA_CONSUMERS + "ConsumerInterceptors",
                    "onConsume\\(.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.KAFKA_MESSAGE,
                    CrashProcessor.KAFKA_MESSAGE,
                    "<init>\\(Lorg/apache/kafka/clients/consumer/ConsumerRecord;.*",
                    Operand.argument(0)),
            new Hook(Probe.KAFKA_ACK, CrashProcessor.KAFKA_MESSAGE, "ack\\(L.*", CrashProcessor.KAFKA_RECORD),
            // An actor travels with its tasks, and with its bytes.
            new Hook(Probe.TASK_SUBMIT, "org.jboss.threads.EnhancedQueueExecutor", "execute\\(.*", Operand.argument(0)),
            WORKER_TASK,
            WORKER_TASK.returning(Probe.TASK_END),
            new Hook(Probe.TRIGGER, SCHEDULER + "$IntervalTrigger", "evaluate\\(.*", Operand.THIS, LAST_RUN),
            new Hook(Probe.TRIGGER, SCHEDULER + "$CronTrigger", "evaluate\\(.*", Operand.THIS, LAST_RUN),
            new Hook(
                    Probe.TASK_SUBMIT,
                    "org.jboss.threads.EnhancedQueueExecutor$SchedulerTask",
                    "schedule\\(.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.TASK_SUBMIT,
                    NETTY_TASKS + "SingleThreadEventExecutor",
                    "execute\\(Ljava/lang/Runnable;Z\\)V",
                    Operand.argument(0)),
            new Hook(
                    Probe.TASK_SUBMIT,
                    NETTY_TASKS + "AbstractScheduledEventExecutor",
                    "schedule\\(Lio/netty/.*",
                    Operand.argument(0)),
            new Hook(Probe.TASK_RUN, NETTY_TASKS + "AbstractEventExecutor", "runTask\\(.*", Operand.argument(0)),
            // Whichever thread has a connection to spare hands it to the next in line.
            new Hook(Probe.TASK_SUBMIT, VERTX_POOL + "PoolWaiter", "<init>\\(.*", Operand.argument(3)),
            LEASE,
            LEASE.returning(Probe.TASK_RESUME),
            new Hook(Probe.CHANNEL_SEND, NETTY_PIPELINE, "write\\(.*", Operand.argument(0)),
            new Hook(Probe.CHANNEL_SEND, NETTY_PIPELINE, "connect\\(.*", Operand.argument(0), Operand.argument(1)),
            new Hook(
                    Probe.CHANNEL_EVENT,
                    "io.netty.channel.nio.NioEventLoop",
                    "processSelectedKey\\(.*AbstractNioChannel;\\)V",
                    Operand.argument(1)),
            new Hook(
                    Probe.CHANNEL_EVENT,
                    "io.netty.channel.epoll.AbstractEpollChannel$AbstractEpollUnsafe",
                    "epoll(InBefore|OutReady)\\(.*",
                    Operand.field("this$0", "io.netty.channel.epoll.AbstractEpollChannel")),
            // A request that came before the last reply was complete begins within that reply's work.
            new Hook(
                    Probe.CHANNEL_EVENT,
                    SERVER_CONNECTION,
                    "handleNext\\(.*",
                    Operand.THIS.then(SERVER_CONNECTION, "channel", "io.netty.channel.Channel")),
            // Their callers turn an exception into a failed promise.
            new Hook(
                    Probe.LOOKUP,
                    "io.netty.resolver.dns.DnsNameResolver",
                    "doResolve(All)?\\(Ljava/lang/String;.*",
                    Operand.argument(0)),
            // The native transports connect without the JDK.
            new Hook(
                    Probe.CONNECT,
                    "io.netty.channel.epoll.AbstractEpollChannel",
                    "doConnect\\(.*",
                    Operand.argument(0)),
            new Hook(
                    Probe.CONNECT,
                    "io.netty.channel.kqueue.AbstractKQueueChannel",
                    "doConnect\\(.*",
                    Operand.argument(0)));

    /** Each class of {@code dev.aftermath.quarkus.internals}, and a class that tells whether its library is there. */
    private static final Map<String, String> INTERNALS = Map.of(
            "QuarkusInternals",
            "io.quarkus.runtime.Quarkus",
            "HttpServerInternals",
            "io.quarkus.vertx.http.runtime.VertxHttpRecorder",
            "SqlClientInternals",
            "io.vertx.sqlclient.Pool",
            "FaultToleranceInternals",
            "io.quarkus.smallrye.faulttolerance.runtime.SmallRyeFaultToleranceRecorder",
            "GrpcInternals",
            "io.quarkus.grpc.runtime.GrpcServer",
            "GraphQlInternals",
            "io.quarkus.smallrye.graphql.client.runtime.GraphQLClientsConfig");

    @BuildStep
    List<BytecodeTransformerBuildItem> hooks() {
        List<Hook> hooks = HOOKS.stream()
                .filter(hook -> QuarkusClassLoader.isClassPresentAtRuntime(hook.className()))
                .toList();
        Linkage linkage = new Linkage(Thread.currentThread().getContextClassLoader());
        hooks.forEach(linkage::checkHook);
        INTERNALS.forEach((caller, library) -> {
            if (QuarkusClassLoader.isClassPresentAtRuntime(library)) {
                linkage.checkCallsOf("dev.aftermath.quarkus.internals." + caller);
            }
        });
        if (QuarkusClassLoader.isClassPresentAtRuntime(RestClientTransformer.CONTEXT)) {
            List.of("RestClientHooks", "RestCall", "Attempts")
                    .forEach(caller -> linkage.checkCallsOf("dev.aftermath.quarkus.client.restclient." + caller));
        }
        linkage.assertComplete();
        return hooks.stream()
                .map(hook -> new BytecodeTransformerBuildItem(hook.className(), (name, next) -> hook.addTo(next)))
                .toList();
    }
}
