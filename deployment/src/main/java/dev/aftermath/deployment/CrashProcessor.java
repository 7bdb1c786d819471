package dev.aftermath.deployment;

import dev.aftermath.probe.Hook.Operand;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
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

    private static final String MESSAGING = "org.eclipse.microprofile.reactive.messaging.";
    private static final List<String> MEDIATORS = List.of(
            "io.smallrye.reactive.messaging.providers.SubscriberMediator",
            "io.smallrye.reactive.messaging.providers.ProcessorMediator");
    // These take the message, the method's result and its failure.
    private static final String AFTER_AN_INVOCATION =
            ".*(InvocationResult|PostInvocation).*\\(L[^;]+/Message;L[^;]+;Ljava/lang/Throwable;\\).*";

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
            beans.addBeanClasses(REDELIVERIES, CLIENTS + "kafka.GroupJoins");
        }
        return beans.build();
    }

    /** Work that a crash has cut off fails. That must neither stop its channel nor send its record to a dead-letter topic. */
    @BuildStep
    List<BytecodeTransformerBuildItem> voidFailuresOfAnOldLife() {
        if (!QuarkusClassLoader.isClassPresentAtRuntime(KAFKA_MESSAGE)) {
            return List.of();
        }
        BytecodeTransformerBuildItem nacks =
                transforming(KAFKA_MESSAGE, "nack\\(L[^;]+;L[^;]+;\\).*", CrashProcessor::ackIfVoid);
        return Stream.concat(
                        Stream.of(nacks),
                        MEDIATORS.stream()
                                .map(mediator -> transforming(
                                        mediator, AFTER_AN_INVOCATION, CrashProcessor::forgetFailureIfVoid)))
                .toList();
    }

    /** Puts code at the start of each instance method whose name and descriptor match. */
    private static BytecodeTransformerBuildItem transforming(
            String type, String methods, Consumer<GeneratorAdapter> prologue) {
        return new BytecodeTransformerBuildItem(type, (name, next) -> new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String descriptor, String signature, String[] exceptions) {
                MethodVisitor code = super.visitMethod(access, method, descriptor, signature, exceptions);
                if (Modifier.isStatic(access) || !(method + descriptor).matches(methods)) {
                    return code;
                }
                return new MethodVisitor(Opcodes.ASM9, code) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        prologue.accept(new GeneratorAdapter(code, access, method, descriptor));
                    }
                };
            }
        });
    }

    /** {@code if (isVoid(record)) return ack(metadata)} */
    private static void ackIfVoid(GeneratorAdapter code) {
        Type message = typeOf(KAFKA_MESSAGE);
        Label failed = code.newLabel();
        KAFKA_RECORD.load(code, message);
        code.invokeStatic(typeOf(REDELIVERIES), Method.getMethod("boolean isVoid(Object)"));
        code.ifZCmp(GeneratorAdapter.EQ, failed);
        code.loadThis();
        code.loadArg(1);
        code.invokeVirtual(message, new Method("ack", code.getReturnType(), new Type[] {code.getArgumentTypes()[1]}));
        code.returnValue();
        code.mark(failed);
    }

    /** {@code failure = unlessVoid(message.getMetadata(), failure)}, for a method that acknowledges by itself and so gets no nack. */
    private static void forgetFailureIfVoid(GeneratorAdapter code) {
        code.loadArg(0);
        code.invokeInterface(code.getArgumentTypes()[0], Method.getMethod(MESSAGING + "Metadata getMetadata()"));
        code.loadArg(2);
        code.invokeStatic(typeOf(REDELIVERIES), Method.getMethod("Throwable unlessVoid(Iterable, Throwable)"));
        code.storeArg(2);
    }

    private static Type typeOf(String className) {
        return Type.getObjectType(className.replace('.', '/'));
    }
}
