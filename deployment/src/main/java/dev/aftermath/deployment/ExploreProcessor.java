package dev.aftermath.deployment;

import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.quarkus.explore.Stage;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;

/** The explorer. */
@BuildSteps(onlyIf = Enabled.class)
class ExploreProcessor {
    @BuildStep
    AdditionalBeanBuildItem beans() {
        return AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(LiveExplorer.class, Stage.class)
                .build();
    }
}
