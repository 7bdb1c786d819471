package dev.aftermath.deployment;

import dev.aftermath.quarkus.client.grpc.GrpcRecorder;
import dev.aftermath.quarkus.target.Client;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.LaunchModeBuildItem;
import io.quarkus.deployment.builditem.RunTimeConfigurationDefaultBuildItem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTarget;
import org.jboss.jandex.AnnotationValue;
import org.jboss.jandex.Type;

/** Makes a target of every gRPC and GraphQL client. */
@BuildSteps(onlyIf = Enabled.class)
class RpcProcessor {
    @BuildStep
    void beans(BuildProducer<AdditionalBeanBuildItem> beans) {
        // By name, since these classes can't be loaded without their libraries.
        Map.of(
                        "io.quarkus.grpc.runtime.GrpcServer",
                        "grpc.GrpcChannels",
                        "io.quarkus.smallrye.graphql.client.runtime.GraphQLClientsConfig",
                        "graphql.GraphQlClients")
                .forEach((library, bean) -> {
                    if (QuarkusClassLoader.isClassPresentAtRuntime(library)) {
                        beans.produce(AdditionalBeanBuildItem.unremovableOf("dev.aftermath.quarkus.client." + bean));
                    }
                });
    }

    @BuildStep
    void listGrpcClients(CombinedIndexBuildItem index, BuildProducer<RunTimeConfigurationDefaultBuildItem> defaults) {
        // Quarkus reads the address only of a client that has some property. This is the one that it assumes anyway.
        grpcClients(index)
                .keySet()
                .forEach(name -> defaults.produce(new RunTimeConfigurationDefaultBuildItem(
                        "quarkus.grpc.clients." + Client.segment(name) + ".name-resolver", "dns")));
    }

    @BuildStep
    @Record(ExecutionTime.STATIC_INIT)
    void declareGrpcClients(
            GrpcRecorder recorder, TargetsBuildItem targets, CombinedIndexBuildItem index, LaunchModeBuildItem launch) {
        grpcClients(index).forEach((name, types) -> recorder.declare(name, List.copyOf(types), launch.getLaunchMode()));
    }

    /** The types that are injected under each name. */
    static Map<String, Set<String>> grpcClients(CombinedIndexBuildItem index) {
        Map<String, Set<String>> clients = new TreeMap<>();
        for (AnnotationInstance annotation : index.getIndex().getAnnotations("io.quarkus.grpc.GrpcClient")) {
            AnnotationTarget place = annotation.target();
            boolean field = place.kind() == AnnotationTarget.Kind.FIELD;
            Type type =
                    field ? place.asField().type() : place.asMethodParameter().type();
            AnnotationValue value = annotation.value();
            String element =
                    field ? place.asField().name() : place.asMethodParameter().name();
            String name = value == null ? element : value.asString();
            if (name != null) {
                clients.computeIfAbsent(name, first -> new TreeSet<>())
                        .add(type.name().toString());
            }
        }
        return clients;
    }
}
