package dev.aftermath.deployment;

import dev.aftermath.quarkus.Cleanups;
import dev.aftermath.quarkus.CoreBeans;
import dev.aftermath.quarkus.EffectsBean;
import dev.aftermath.quarkus.FaultsBean;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.TestRun;
import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.quarkus.explore.Stage;
import dev.aftermath.quarkus.target.AddressInterceptor;
import dev.aftermath.quarkus.target.AftermathRecorder;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.FeatureBuildItem;
import io.quarkus.deployment.builditem.RunTimeConfigBuilderBuildItem;
import io.quarkus.deployment.builditem.ShutdownContextBuildItem;

/** Targets, faults, the guard, sandboxes and the explorer. */
@BuildSteps(onlyIf = Enabled.class)
class CoreProcessor {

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
    TargetsBuildItem begin(AftermathRecorder recorder) {
        recorder.begin();
        return new TargetsBuildItem();
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    void start(AftermathRecorder recorder, ShutdownContextBuildItem shutdown) {
        recorder.start(shutdown);
    }

    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities) {
        AdditionalBeanBuildItem.Builder beans = AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(CoreBeans.class, Cleanups.class, FaultsBean.class, TestRun.class)
                .addBeanClasses(Sandboxes.class, EffectsBean.class, LiveExplorer.class, Stage.class);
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
