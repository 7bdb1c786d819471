package dev.aftermath.deployment;

import dev.aftermath.probe.Hook;
import dev.aftermath.probe.Hook.Operand;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.overload.Overloads;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import java.util.List;

/** Pools, event loops, the disk and name lookups. */
@BuildSteps(onlyIf = Enabled.class)
class OverloadProcessor {
    private static final List<Hook> HOOKS = List.of(
            // Agroal makes this check once it knows that the transaction has no connection to lend again.
            new Hook(
                    Probe.JDBC_POOL,
                    "io.agroal.pool.ConnectionPool",
                    "checkMultipleAcquisition\\(.*",
                    Operand.field("configuration", "io.agroal.api.configuration.AgroalConnectionPoolConfiguration")),
            new Hook(
                    Probe.REACTIVE_POOL,
                    "io.vertx.sqlclient.impl.pool.SqlConnectionPool",
                    "(acquire|execute)\\(.*",
                    Operand.THIS),
            new Hook(Probe.WORKER_POOL, "org.jboss.threads.EnhancedQueueExecutor", "execute\\(.*", Operand.THIS),
            // Their callers turn an exception into a failed promise.
            new Hook(
                    Probe.LOOKUP,
                    "io.netty.resolver.dns.DnsNameResolver",
                    "doResolve(All)?\\(Ljava/lang/String;.*",
                    Operand.argument(0)));

    @BuildStep
    List<BytecodeTransformerBuildItem> hooks() {
        return HOOKS.stream()
                .filter(hook -> QuarkusClassLoader.isClassPresentAtRuntime(hook.className()))
                .map(hook -> new BytecodeTransformerBuildItem(hook.className(), (name, next) -> hook.addTo(next)))
                .toList();
    }

    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities) {
        AdditionalBeanBuildItem.Builder beans =
                AdditionalBeanBuildItem.builder().setUnremovable().addBeanClass(Overloads.class);
        // By name, since these classes can't be loaded without their libraries.
        if (capabilities.isPresent(Capability.AGROAL)) {
            beans.addBeanClass("dev.aftermath.quarkus.overload.JdbcPools");
        }
        if (QuarkusClassLoader.isClassPresentAtRuntime("io.quarkus.reactive.datasource.ReactiveDataSource")) {
            beans.addBeanClass("dev.aftermath.quarkus.overload.ReactivePools");
        }
        return beans.build();
    }
}
