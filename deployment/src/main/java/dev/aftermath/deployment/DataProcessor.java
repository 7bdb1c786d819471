package dev.aftermath.deployment;

import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.DataLibrary;
import dev.aftermath.quarkus.DataRecorder;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import io.quarkus.deployment.builditem.LaunchModeBuildItem;
import io.quarkus.deployment.pkg.builditem.CurateOutcomeBuildItem;
import io.quarkus.gizmo.ClassTransformer;
import io.quarkus.gizmo.FieldDescriptor;
import io.quarkus.gizmo.MethodCreator;
import io.quarkus.gizmo.MethodDescriptor;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.XAConnection;
import org.objectweb.asm.Opcodes;

/** Makes targets of datasources, mailers and the clients of Redis, MongoDB, Kafka and LangChain4j. */
@BuildSteps(onlyIf = Enabled.class)
class DataProcessor {
    static final String CONNECTION_FACTORY = "io.agroal.pool.ConnectionFactory";
    private static final String FACTORY_CONFIGURATION =
            "io.agroal.api.configuration.AgroalConnectionFactoryConfiguration";

    /** Has Agroal open its connections through {@code AgroalConnections}.  */
    @BuildStep
    void jdbcConnections(Capabilities capabilities, BuildProducer<BytecodeTransformerBuildItem> transformers) {
        if (capabilities.isPresent(Capability.AGROAL)) {
            transformers.produce(new BytecodeTransformerBuildItem(CONNECTION_FACTORY, (name, next) -> {
                MethodDescriptor create = MethodDescriptor.ofMethod(name, "createConnection", XAConnection.class);
                ClassTransformer factory = new ClassTransformer(name);
                factory.addInterface(JdbcTarget.Opener.class);
                factory.modifyMethod(create).rename("openDriverConnection");
                MethodCreator method = factory.addMethod(create).setModifiers(Opcodes.ACC_PUBLIC);
                method.returnValue(method.invokeStaticMethod(
                        MethodDescriptor.ofMethod(
                                "dev.aftermath.quarkus.client.agroal.AgroalConnections",
                                "connect",
                                XAConnection.class,
                                JdbcTarget.Opener.class,
                                Object.class),
                        method.getThis(),
                        method.readInstanceField(
                                FieldDescriptor.of(name, "configuration", FACTORY_CONFIGURATION), method.getThis())));
                return factory.applyTo(next);
            }));
        }
    }

    @BuildStep
    @Record(ExecutionTime.STATIC_INIT)
    void declare(
            DataRecorder recorder,
            TargetsBuildItem targets,
            CurateOutcomeBuildItem application,
            LaunchModeBuildItem launch) {
        libraries(application).forEach(library -> recorder.declare(library, launch.getLaunchMode()));
    }

    static List<DataLibrary> libraries(CurateOutcomeBuildItem application) {
        List<String> artifacts = application.getApplicationModel().getRuntimeDependencies().stream()
                .map(dependency -> dependency.getGroupId() + ":" + dependency.getArtifactId())
                .toList();
        return Stream.of(DataLibrary.values())
                .filter(library -> artifacts.contains(library.artifact()))
                .toList();
    }
}
