package dev.aftermath.deployment;

import dev.aftermath.Sandbox;
import dev.aftermath.quarkus.packaged.BuildManifest;
import io.quarkus.arc.deployment.BeanDiscoveryFinishedBuildItem;
import io.quarkus.arc.processor.BeanInfo;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.Produce;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.RuntimeApplicationShutdownBuildItem;
import io.quarkus.deployment.pkg.builditem.CurateOutcomeBuildItem;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jboss.jandex.IndexView;

/**
 * Before a {@code @QuarkusIntegrationTest}, Quarkus runs a part of the build in the test's JVM, to start Dev Services. Where
 * the test uses Aftermath, this step joins that build.
 */
@BuildSteps(onlyIf = {Enabled.class, PackagedProcessor.Requested.class})
class PackagedProcessor {
    static final class Requested implements BooleanSupplier {
        @Override
        public boolean getAsBoolean() {
            return BuildManifest.isRequested();
        }
    }

    /** That build runs only the steps that lead to a few items, and this is one of those. */
    @BuildStep
    @Produce(RuntimeApplicationShutdownBuildItem.class)
    void publish(
            CombinedIndexBuildItem index, CurateOutcomeBuildItem application, BeanDiscoveryFinishedBuildItem beans) {
        List<RestClientProcessor.Client> clients = RestClientProcessor.clients(index);
        new BuildManifest(
                        clients.stream()
                                .map(client -> new BuildManifest.RestClient(
                                        client.name(clients), client.type(), client.configKey(), client.baseUri()))
                                .toList(),
                        RpcProcessor.grpcClients(index),
                        DataProcessor.libraries(application),
                        beans.beanStream().withBeanType(Sandbox.class).stream()
                                .map(bean -> new BuildManifest.SandboxBean(
                                        bean.getBeanClass().toString(), needsContainer(bean)))
                                .toList(),
                        ExplorerProcessor.versionFields(index),
                        hasBreakers(index.getIndex()))
                .publish();
    }

    private static boolean hasBreakers(IndexView index) {
        return !index.getAnnotations("org.eclipse.microprofile.faulttolerance.CircuitBreaker")
                        .isEmpty()
                || Stream.of("Guard", "TypedGuard")
                        .anyMatch(type -> !index.getKnownUsers(
                                        "io.smallrye.faulttolerance.api." + type + "$Builder$CircuitBreakerBuilder")
                                .isEmpty());
    }

    private static boolean needsContainer(BeanInfo bean) {
        return !bean.isClassBean()
                || bean.hasInjectionPoint()
                || bean.getImplClazz().hasAnnotation("jakarta.annotation.PostConstruct");
    }
}
