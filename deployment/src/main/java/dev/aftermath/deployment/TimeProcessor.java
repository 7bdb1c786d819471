package dev.aftermath.deployment;

import dev.aftermath.quarkus.explore.ExplorerRecorder;
import dev.aftermath.quarkus.internals.FaultToleranceTimers;
import dev.aftermath.quarkus.internals.LibraryTimers;
import dev.aftermath.time.Clocks;
import dev.aftermath.time.VertxTimers;
import dev.aftermath.time.Waits;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.ApplicationArchive;
import io.quarkus.deployment.IsProduction;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.ApplicationArchivesBuildItem;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import io.quarkus.deployment.builditem.ShutdownContextBuildItem;
import io.quarkus.maven.dependency.ResolvedDependency;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sends the application's clocks and waits to {@code dev.aftermath.time}. A packaged application keeps its own. */
@BuildSteps(onlyIf = Enabled.class, onlyIfNot = IsProduction.class)
class TimeProcessor {
    private static final String FAULT_TOLERANCE = "io.smallrye.faulttolerance.core.";
    private static final String MUTINY = "io.smallrye.mutiny.operators.";
    private static final String SCHEDULER = "io.quarkus.scheduler.runtime.SimpleScheduler";

    private static final List<Class<?>> FOR_APPLICATIONS =
            List.of(Clocks.class, Waits.class, VertxTimers.class, VertxTimers.OfMutiny.class);

    /** The classes of libraries that wait or tell the time for the application, by what stands in for their calls. */
    private static final Map<Class<?>, List<String>> LIBRARIES = Map.of(
            Clocks.class,
                    List.of(
                            SCHEDULER,
                            "io.smallrye.mutiny.helpers.ExponentialBackoff",
                            "io.smallrye.mutiny.groups.UniRetry",
                            "io.smallrye.mutiny.groups.MultiRetry",
                            "org.hibernate.generator.internal.CurrentTimestampGeneration",
                            "org.hibernate.type.descriptor.java.ClockHelper",
                            "org.hibernate.validator.internal.engine.DefaultClockProvider"),
            Waits.class, List.of(SCHEDULER, FAULT_TOLERANCE + "retry.ThreadSleepDelay"),
            LibraryTimers.Delays.class, List.of(MUTINY + "uni.UniDelayOnItem"),
            LibraryTimers.TimeOuts.class,
                    List.of(MUTINY + "uni.UniFailOnTimeout", "io.vertx.core.http.impl.HttpClientRequestBase"),
            FaultToleranceTimers.Delays.class,
                    List.of(FAULT_TOLERANCE + "retry.TimerDelay", FAULT_TOLERANCE + "stopwatch.SystemStopwatch"),
            FaultToleranceTimers.TimeOuts.class, List.of(FAULT_TOLERANCE + "timeout.Timeout"));

    @BuildStep
    List<BytecodeTransformerBuildItem> replaceCalls(ApplicationArchivesBuildItem archives) {
        ClassFiles files = new ClassFiles(Thread.currentThread().getContextClassLoader());
        List<BytecodeTransformerBuildItem> transformers = new ArrayList<>();
        Replacements all = new Replacements(files, FOR_APPLICATIONS);
        Stream.concat(
                        Stream.of(archives.getRootArchive()),
                        archives.getApplicationArchives().stream().filter(TimeProcessor::isInTheProject))
                .flatMap(archive -> archive.getIndex().getKnownClasses().stream())
                .map(type -> type.name().toString())
                .distinct()
                .flatMap(name -> all.in(name).stream())
                .forEach(transformers::add);
        LIBRARIES.forEach((standIn, classes) -> {
            Replacements some = new Replacements(files, List.of(standIn));
            classes.stream()
                    .filter(QuarkusClassLoader::isClassPresentAtRuntime)
                    .flatMap(files::withNested)
                    .flatMap(name -> some.in(name).stream())
                    .forEach(transformers::add);
        });
        return transformers;
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    void forgetTimers(ExplorerRecorder recorder, ShutdownContextBuildItem shutdown) {
        recorder.forgetTimersAt(shutdown);
    }

    /** The tests' classes, and the modules that are built with the application. */
    private static boolean isInTheProject(ApplicationArchive archive) {
        ResolvedDependency dependency = archive.getResolvedDependency();
        return dependency == null || (dependency.isReloadable() && !dependency.isRuntimeExtensionArtifact());
    }
}
