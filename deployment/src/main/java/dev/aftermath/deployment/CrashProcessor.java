package dev.aftermath.deployment;

import dev.aftermath.probe.Hook.Operand;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** What simulated crashes and redeliveries need of the libraries that the application has. */
@BuildSteps(onlyIf = Enabled.class)
class CrashProcessor {

    static final String KAFKA_MESSAGE = "io.smallrye.reactive.messaging.kafka.IncomingKafkaRecord";
    static final String KAFKA_CONSUMER = "org.apache.kafka.clients.consumer.KafkaConsumer";

    private static final String CLIENTS = "dev.aftermath.quarkus.client.";
    private static final String REDELIVERIES = CLIENTS + "kafka.KafkaRedeliveries";
    private static final String KAFKA_METADATA = "io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata";

    /** The record behind a message of the Kafka connector. */
    static final Operand KAFKA_RECORD = Operand.field("kafkaMetadata", KAFKA_METADATA)
            .then(KAFKA_METADATA, "getRecord", "org.apache.kafka.clients.consumer.ConsumerRecord");

    /** By name, since these classes can't be loaded without their libraries. */
    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities) {
        AdditionalBeanBuildItem.Builder beans =
                AdditionalBeanBuildItem.builder().setUnremovable();
        if (capabilities.isPresent(Capability.CACHE)) {
            beans.addBeanClass(CLIENTS + "cache.CacheCleanup");
        }
        if (capabilities.isPresent(Capability.HIBERNATE_ORM)) {
            beans.addBeanClass(CLIENTS + "datasource.EntityCacheCleanup");
        }
        if (QuarkusClassLoader.isClassPresentAtRuntime(KAFKA_CONSUMER)) {
            beans.addBeanClass(REDELIVERIES);
        }
        return beans.build();
    }

    /** Work that a crash has cut off fails. That must neither stop its channel nor send its record to a dead-letter topic. */
    @BuildStep
    List<BytecodeTransformerBuildItem> voidFailuresOfAnOldLife() {
        if (!QuarkusClassLoader.isClassPresentAtRuntime(KAFKA_MESSAGE)) {
            return List.of();
        }
        return List.of(new BytecodeTransformerBuildItem(
                KAFKA_MESSAGE, (name, next) -> new ClassVisitor(Opcodes.ASM9, next) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String method, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor code = super.visitMethod(access, method, descriptor, signature, exceptions);
                        return method.equals("nack") && Type.getArgumentCount(descriptor) == 2
                                ? new AckIfVoid(code, access, method, descriptor)
                                : code;
                    }
                }));
    }

    /** Begins {@code nack(reason, metadata)} with {@code if (isVoid(record)) return ack(metadata)}. */
    private static final class AckIfVoid extends GeneratorAdapter {

        AckIfVoid(MethodVisitor code, int access, String name, String descriptor) {
            super(Opcodes.ASM9, code, access, name, descriptor);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            Type message = Type.getObjectType(KAFKA_MESSAGE.replace('.', '/'));
            Label failed = newLabel();
            KAFKA_RECORD.load(this, message);
            invokeStatic(
                    Type.getObjectType(REDELIVERIES.replace('.', '/')), Method.getMethod("boolean isVoid(Object)"));
            ifZCmp(EQ, failed);
            loadThis();
            loadArg(1);
            invokeVirtual(message, new Method("ack", getReturnType(), new Type[] {getArgumentTypes()[1]}));
            returnValue();
            mark(failed);
        }
    }
}
