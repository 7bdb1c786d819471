package dev.aftermath.deployment;

import dev.aftermath.Sandbox;
import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.CoreBeans;
import dev.aftermath.quarkus.EffectsDemand;
import dev.aftermath.quarkus.FaultsBean;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.TestRun;
import dev.aftermath.quarkus.appointments.AppointmentsConfig;
import dev.aftermath.quarkus.target.AddressInterceptor;
import dev.aftermath.quarkus.target.AftermathConfig;
import dev.aftermath.quarkus.target.AftermathRecorder;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.ConfigKeys;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.FeatureBuildItem;
import io.quarkus.deployment.builditem.LaunchModeBuildItem;
import io.quarkus.deployment.builditem.RunTimeConfigBuilderBuildItem;
import io.quarkus.deployment.builditem.ServiceStartBuildItem;
import io.quarkus.deployment.builditem.ShutdownContextBuildItem;
import java.util.ArrayList;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** Targets, faults, the guard, sandboxes and the explorer. */
@BuildSteps(onlyIf = Enabled.class)
class CoreProcessor {
    private static ConfigKeys keys() {
        return ConfigKeys.of(AftermathConfig.class, AftermathRuntimeConfig.class, AppointmentsConfig.class);
    }

    @BuildStep
    FeatureBuildItem feature() {
        return new FeatureBuildItem("aftermath");
    }

    @BuildStep
    RunTimeConfigBuilderBuildItem rewriteAddresses() {
        return new RunTimeConfigBuilderBuildItem(AddressInterceptor.Builder.class);
    }

    @BuildStep
    @Record(ExecutionTime.STATIC_INIT)
    TargetsBuildItem begin(AftermathRecorder recorder, CombinedIndexBuildItem index) {
        Config config = ConfigProvider.getConfig();
        // Here as well as at the start, since a mapping fails before that where a key that it needs is misspelt.
        keys().check(config);
        recorder.begin(
                !index.getIndex().getAllKnownImplementations(Sandbox.class).isEmpty()
                        || StreamSupport.stream(config.getPropertyNames().spliterator(), false)
                                .anyMatch(name ->
                                        name.startsWith("quarkus.aftermath.sandboxes.") && !name.contains("*")));
        return new TargetsBuildItem();
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    ServiceStartBuildItem start(
            AftermathRecorder recorder, ShutdownContextBuildItem shutdown, LaunchModeBuildItem launch) {
        recorder.start(shutdown, new ArrayList<>(keys().patterns()), launch.getLaunchMode());
        return new ServiceStartBuildItem("aftermath");
    }

    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities) {
        AdditionalBeanBuildItem.Builder beans = AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(CoreBeans.class, Cleanups.class, FaultsBean.class, TestRun.class)
                .addBeanClasses(Sandboxes.class, Observation.class, EffectsDemand.class);
        // By name, since these classes can't be loaded without their libraries.
        if (capabilities.isPresent(Capability.AGROAL)) {
            beans.addBeanClass("dev.aftermath.quarkus.client.agroal.AgroalCleanup");
        }
        if (capabilities.isPresent(Capability.SMALLRYE_FAULT_TOLERANCE)) {
            beans.addBeanClass("dev.aftermath.quarkus.client.faulttolerance.BreakerCleanup");
        }
        return beans.build();
    }
}
