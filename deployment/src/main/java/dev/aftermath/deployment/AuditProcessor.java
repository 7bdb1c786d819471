package dev.aftermath.deployment;

import dev.aftermath.quarkus.EffectsBean;
import dev.aftermath.quarkus.Sandboxes;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;

/** Sandboxes and effects. */
@BuildSteps(onlyIf = Enabled.class)
class AuditProcessor {
    @BuildStep
    AdditionalBeanBuildItem beans() {
        return AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(Sandboxes.class, EffectsBean.class)
                .build();
    }
}
