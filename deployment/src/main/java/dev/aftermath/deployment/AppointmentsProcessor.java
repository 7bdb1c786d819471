package dev.aftermath.deployment;

import dev.aftermath.appointments.Service;
import dev.aftermath.quarkus.appointments.AppointmentServices;
import dev.aftermath.quarkus.appointments.AppointmentsConfig;
import dev.aftermath.quarkus.appointments.CrashInterceptor;
import dev.aftermath.quarkus.appointments.DiesWithWorker;
import dev.aftermath.quarkus.appointments.WireReplayer;
import dev.aftermath.quarkus.appointments.WireWorkerExplorer;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.AnnotationsTransformerBuildItem;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.jandex.AnnotationTransformation;

/** The replayer, and the sandboxes of the lead-to-appointment workflow. */
@BuildSteps(onlyIf = Enabled.class)
class AppointmentsProcessor {
    @BuildStep
    AdditionalBeanBuildItem beans() {
        return AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(
                        AppointmentServices.class,
                        WireReplayer.class,
                        WireWorkerExplorer.class,
                        DiesWithWorker.class,
                        CrashInterceptor.class,
                        CrashInterceptor.Silencer.class)
                .build();
    }

    /** A client's bean is the wrapper that Quarkus generates for its interface. */
    @BuildStep
    void crashThroughClients(
            AppointmentsConfig config,
            CombinedIndexBuildItem index,
            BuildProducer<AnnotationsTransformerBuildItem> transformers) {
        List<String> keys = Stream.of(Service.values()).map(config::client).toList();
        List<RestClientProcessor.Client> clients = RestClientProcessor.clients(index);
        List<String> wrappers = clients.stream()
                .filter(client -> keys.contains(client.name(clients)))
                .map(client -> client.type() + "$$CDIWrapper")
                .toList();
        if (wrappers.size() == keys.size()) {
            transformers.produce(new AnnotationsTransformerBuildItem(AnnotationTransformation.forClasses()
                    .whenClass(type -> wrappers.contains(type.name().toString()))
                    .transform(type -> type.add(DiesWithWorker.class))));
        }
    }
}
