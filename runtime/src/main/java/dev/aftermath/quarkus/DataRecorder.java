package dev.aftermath.quarkus;

import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.LaunchMode;

@io.quarkus.runtime.annotations.Recorder
public class DataRecorder {
    public void declare(DataLibrary library, LaunchMode mode) {
        library.addTo(Targets.current(), mode);
    }
}
