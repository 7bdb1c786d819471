package dev.aftermath.quarkus.internals;

import io.quarkus.grpc.runtime.GrpcServer;
import io.quarkus.value.registry.ValueRegistry;

public final class GrpcInternals {
    private GrpcInternals() {}

    /** The port of the application's own server, or -1 while that isn't known. */
    public static int serverPort(ValueRegistry values) {
        return values.get(GrpcServer.GRPC_SERVER).getPort();
    }
}
