package dev.aftermath.quarkus.client.grpc;

import dev.aftermath.protocol.grpc.GrpcProtocol;
import io.grpc.MethodDescriptor;
import io.grpc.ServiceDescriptor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the methods of a service from its generated code. */
final class Stubs {
    private Stubs() {}

    /** None for a type that stands for no one service, such as {@code Channel}. */
    static List<GrpcProtocol.Rpc> methods(Class<?> stub) {
        // Greeter, GreeterGrpc.GreeterBlockingStub and MutinyGreeterGrpc.MutinyGreeterStub all belong to GreeterGrpc.
        Class<?> outer = stub.getEnclosingClass();
        String name =
                outer == null ? stub.getName() + "Grpc" : outer.getName().replaceFirst("(^|\\.)Mutiny(\\w+)$", "$1$2");
        try {
            ServiceDescriptor service = (ServiceDescriptor) Class.forName(name, true, stub.getClassLoader())
                    .getMethod("getServiceDescriptor")
                    .invoke(null);
            return service.getMethods().stream().map(Stubs::rpc).toList();
        } catch (ReflectiveOperationException noService) {
            return List.of();
        }
    }

    private static GrpcProtocol.Rpc rpc(MethodDescriptor<?, ?> method) {
        return new GrpcProtocol.Rpc(
                method.getFullMethodName(),
                method.getType().clientSendsOneMessage(),
                method.getType().serverSendsOneMessage(),
                method.isSafe());
    }

    /** The generator changes only a name's case and underscores. */
    static Optional<String> operation(Class<?> stub, Method method) {
        String wanted = "/" + plain(method.getName());
        return methods(stub).stream()
                .map(GrpcProtocol.Rpc::name)
                .filter(name -> plain(name).endsWith(wanted))
                .findFirst();
    }

    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
