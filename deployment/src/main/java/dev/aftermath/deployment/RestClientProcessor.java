package dev.aftermath.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.quarkus.client.restclient.RestClientRecorder;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.GeneratedResourceBuildItem;
import io.quarkus.deployment.builditem.ServiceStartBuildItem;
import io.quarkus.deployment.builditem.ShutdownContextBuildItem;
import java.util.List;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationValue;
import org.jspecify.annotations.Nullable;

/** Makes a target of every REST Client. */
@BuildSteps(onlyIf = Enabled.class)
class RestClientProcessor {

    record Client(String type, String configKey, String baseUri) {

        static Client of(AnnotationInstance annotation) {
            return new Client(
                    annotation.target().asClass().name().toString(),
                    text(annotation.value("configKey")),
                    text(annotation.value("baseUri")));
        }

        private static String text(@Nullable AnnotationValue value) {
            return value == null ? "" : value.asString();
        }

        /** Its config key, with its own name added where another client shares that key. */
        String name(List<Client> all) {
            if (configKey.isEmpty()) {
                return type;
            }
            return all.stream()
                                    .filter(other -> other.configKey.equals(configKey))
                                    .count()
                            == 1
                    ? configKey
                    : configKey + "/" + type;
        }
    }

    @BuildStep
    @Record(ExecutionTime.STATIC_INIT)
    void declare(
            RestClientRecorder recorder,
            TargetsBuildItem targets,
            CombinedIndexBuildItem index,
            Capabilities capabilities) {
        boolean watched = capabilities.isPresent(Capability.REST_CLIENT_REACTIVE);
        if (!watched && !capabilities.isPresent(Capability.RESTEASY_CLIENT)) {
            return;
        }
        List<Client> clients = clients(index);
        clients.forEach(client ->
                recorder.declare(client.name(clients), client.type(), client.configKey(), client.baseUri(), watched));
    }

    @BuildStep
    void watch(Capabilities capabilities, BuildProducer<GeneratedResourceBuildItem> resources) {
        if (capabilities.isPresent(Capability.REST_CLIENT_REACTIVE)) {
            resources.produce(new GeneratedResourceBuildItem(
                    "META-INF/services/org.eclipse.microprofile.rest.client.spi.RestClientListener",
                    "dev.aftermath.quarkus.client.restclient.ClientWatcher\n".getBytes(UTF_8)));
        }
    }

    /** By the class, which {@code ClientBuilder} needs too, and not by the extension for interfaces. */
    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    void route(
            RestClientRecorder recorder,
            ShutdownContextBuildItem shutdown,
            BuildProducer<ServiceStartBuildItem> beforeStartup) {
        if (QuarkusClassLoader.isClassPresentAtRuntime(RestClientTransformer.CONTEXT)) {
            recorder.route(shutdown);
            beforeStartup.produce(new ServiceStartBuildItem("aftermath-rest-clients"));
        }
    }

    @BuildStep
    void hook(BuildProducer<BytecodeTransformerBuildItem> transformers) {
        if (QuarkusClassLoader.isClassPresentAtRuntime(RestClientTransformer.CONTEXT)) {
            transformers.produce(new BytecodeTransformerBuildItem(
                    RestClientTransformer.CONTEXT, (name, next) -> new RestClientTransformer(next)));
        }
    }

    static List<Client> clients(CombinedIndexBuildItem index) {
        return index
                .getIndex()
                .getAnnotations("org.eclipse.microprofile.rest.client.inject.RegisterRestClient")
                .stream()
                .map(Client::of)
                .distinct()
                .toList();
    }
}
