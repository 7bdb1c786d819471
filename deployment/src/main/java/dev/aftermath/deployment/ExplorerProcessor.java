package dev.aftermath.deployment;

import static java.util.stream.Collectors.toCollection;

import dev.aftermath.quarkus.explore.BuildFacts;
import dev.aftermath.quarkus.explore.ExplorerRecorder;
import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.quarkus.explore.QuarkusApplication;
import dev.aftermath.quarkus.explore.TargetNames;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.SyntheticBeanBuildItem;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.ApplicationIndexBuildItem;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.DevServicesLauncherConfigResultBuildItem;
import io.quarkus.deployment.builditem.TestClassPredicateBuildItem;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTarget;

/** The explorer, and what only the build can tell it. */
@BuildSteps(onlyIf = Enabled.class)
class ExplorerProcessor {

    @BuildStep
    AdditionalBeanBuildItem beans() {
        return AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(LiveExplorer.class, QuarkusApplication.class, TargetNames.class)
                .build();
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    SyntheticBeanBuildItem facts(
            ExplorerRecorder recorder,
            CombinedIndexBuildItem index,
            ApplicationIndexBuildItem application,
            Optional<TestClassPredicateBuildItem> tests,
            Optional<DevServicesLauncherConfigResultBuildItem> devServices) {
        List<String> configured = new ArrayList<>();
        devServices.ifPresent(started -> configured.addAll(started.getConfig().values()));
        List<String> mainClasses = application.getIndex().getKnownClasses().stream()
                .map(type -> type.name().toString())
                .filter(name ->
                        tests.stream().noneMatch(test -> test.getPredicate().test(name)))
                .collect(toCollection(ArrayList::new));
        return SyntheticBeanBuildItem.configure(BuildFacts.class)
                .scope(Singleton.class)
                .setRuntimeInit()
                .supplier(recorder.facts(configured, versionFields(index), mainClasses))
                .done();
    }

    /** The fields and columns that entities mark with {@code @Version}. */
    static List<String> versionFields(CombinedIndexBuildItem index) {
        List<String> versions = new ArrayList<>();
        for (AnnotationInstance version : index.getIndex().getAnnotations("jakarta.persistence.Version")) {
            AnnotationTarget member = version.target();
            versions.add(
                    member.kind() == AnnotationTarget.Kind.FIELD
                            ? member.asField().name()
                            : member.asMethod().name().replaceFirst("^get", ""));
            Optional.ofNullable(member.declaredAnnotation("jakarta.persistence.Column"))
                    .map(column -> column.value("name"))
                    .ifPresent(name -> versions.add(name.asString()));
        }
        return versions;
    }
}
