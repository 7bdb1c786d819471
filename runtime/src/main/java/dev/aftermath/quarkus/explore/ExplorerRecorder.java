package dev.aftermath.quarkus.explore;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.time.ApplicationTime;
import io.quarkus.runtime.ShutdownContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

@io.quarkus.runtime.annotations.Recorder
public class ExplorerRecorder {

    public Supplier<BuildFacts> facts(List<String> devServices, List<String> versionFields, List<String> mainClasses) {
        Set<String> plain = versionFields.stream()
                .map(name -> name.replaceAll("[_\"`]", "").toLowerCase(Locale.ROOT))
                .collect(toSet());
        return () -> new BuildFacts(devServices, plain, Set.copyOf(mainClasses));
    }

    /** In dev mode they would outlast a live reload, and keep the old application's classes. */
    public void forgetTimersAt(ShutdownContext shutdown) {
        shutdown.addShutdownTask(ApplicationTime::forgetTimers);
    }
}
