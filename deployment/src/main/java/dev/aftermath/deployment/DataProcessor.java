package dev.aftermath.deployment;

import dev.aftermath.quarkus.DataRecorder;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.LaunchModeBuildItem;
import io.quarkus.deployment.pkg.builditem.CurateOutcomeBuildItem;
import io.quarkus.maven.dependency.ResolvedDependency;

/** Makes targets of datasources, mailers and the clients of Redis, MongoDB, Kafka and LangChain4j. */
@BuildSteps(onlyIf = Enabled.class)
class DataProcessor {
    @BuildStep
    @Record(ExecutionTime.STATIC_INIT)
    void declare(
            DataRecorder recorder,
            TargetsBuildItem targets,
            CurateOutcomeBuildItem application,
            LaunchModeBuildItem launch) {
        // By artifact, as not all of these extensions declare a capability.
        for (ResolvedDependency dependency : application.getApplicationModel().getRuntimeDependencies()) {
            switch (dependency.getGroupId() + ":" + dependency.getArtifactId()) {
                case "io.quarkus:quarkus-agroal" -> recorder.datasources(false);
                case "io.quarkus:quarkus-reactive-datasource" -> recorder.datasources(true);
                case "io.quarkus:quarkus-mailer" -> recorder.mailers(launch.getLaunchMode());
                case "io.quarkus:quarkus-redis-client" -> recorder.redis();
                case "io.quarkus:quarkus-mongodb-client" -> recorder.mongo();
                case "io.quarkus:quarkus-kafka-client" -> recorder.kafka();
                case "io.quarkiverse.langchain4j:quarkus-langchain4j-core" -> recorder.langChain4j();
                default -> {}
            }
        }
    }
}
