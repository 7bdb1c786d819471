package dev.aftermath.quarkus.client.grpc;

import dev.aftermath.quarkus.target.AftermathRecorder;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.LaunchMode;
import java.util.List;

@io.quarkus.runtime.annotations.Recorder
public class GrpcRecorder {
    /** Declares a client, and the types by which the application injects it. */
    public void declare(String name, List<String> typeNames, LaunchMode mode) {
        List<Class<?>> types =
                typeNames.stream().<Class<?>>map(AftermathRecorder::load).toList();
        new GrpcTarget(name, types, mode == LaunchMode.TEST, Targets.current()).register(Targets.current());
    }
}
