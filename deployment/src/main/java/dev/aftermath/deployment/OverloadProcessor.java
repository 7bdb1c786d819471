package dev.aftermath.deployment;

import dev.aftermath.quarkus.overload.Overloads;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;

/** Pools, event loops, the disk and name lookups. */
@BuildSteps(onlyIf = Enabled.class)
class OverloadProcessor {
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
