package dev.aftermath.probe;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Hooks in the JDK's own classes, from when they are added until they are closed. The JVM attaches an agent to itself for that. */
public final class JdkHooks implements AutoCloseable {
    // The JDK can't see our classes, so the probes are kept in a class that we define beside this one of its own.
    private static final String NEIGHBOUR = "sun.nio.fs.DefaultFileSystemProvider";
    private static final String HOLDER = "sun.nio.fs.AftermathProbes";
    private static final Type FIELD = Type.getType(BiConsumer.class);

    private final Instrumentation agent = ByteBuddyAgent.install();
    private final List<Class<?>> classes = new ArrayList<>();
    private final Transformer transformer;

    public JdkHooks(List<Hook> hooks) {
        transformer = new Transformer(hooks);
        try {
            Class<?> holder = holder();
            for (Hook hook : hooks) {
                holder.getField(hook.probe().name()).set(null, hook.probe());
                Class<?> hooked = hook.checkedClass();
                classes.add(hooked);
                agent.redefineModule(
                        holder.getModule(),
                        Set.of(),
                        Map.of(holder.getPackageName(), Set.of(hooked.getModule())),
                        Map.of(),
                        Set.of(),
                        Map.of());
            }
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
        agent.addTransformer(transformer, true);
        retransform();
        RuntimeException failure = transformer.failure;
        if (failure != null) {
            close();
            throw unsupported(failure);
        }
    }

    private Class<?> holder() throws ReflectiveOperationException {
        Class<?> neighbour = Class.forName(NEIGHBOUR);
        agent.redefineModule(
                neighbour.getModule(),
                Set.of(),
                Map.of(),
                Map.of(neighbour.getPackageName(), Set.of(getClass().getModule())),
                Set.of(),
                Map.of());
        // It outlives each test profile's copy of this class.
        Class<?> defined = Class.forName(neighbour.getModule(), HOLDER);
        if (defined != null) {
            return defined;
        }
        ClassWriter holder = new ClassWriter(0);
        holder.visit(
                Opcodes.V17, Opcodes.ACC_PUBLIC, Hook.type(HOLDER).getInternalName(), null, "java/lang/Object", null);
        for (Probe probe : Probe.values()) {
            holder.visitField(
                    Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE,
                    probe.name(),
                    FIELD.getDescriptor(),
                    null,
                    null);
        }
        return MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup()).defineClass(holder.toByteArray());
    }

    private void retransform() {
        try {
            agent.retransformClasses(classes.stream().distinct().toArray(Class<?>[]::new));
        } catch (UnmodifiableClassException e) {
            throw unsupported(e);
        }
    }

    private static IllegalStateException unsupported(Exception cause) {
        return new IllegalStateException(
                "This fault changes classes of the JDK, which failed on Java " + Runtime.version()
                        + ". Run it on OpenJDK 17 to 25.",
                cause);
    }

    @Override
    public void close() {
        agent.removeTransformer(transformer);
        retransform();
    }

    private static final class Transformer implements ClassFileTransformer {
        private final List<Hook> hooks;
        // The JVM swallows what a transformer throws.
        private volatile @Nullable RuntimeException failure;

        Transformer(List<Hook> hooks) {
            this.hooks = hooks;
        }

        @Override
        public byte @Nullable [] transform(
                @Nullable ClassLoader loader,
                String name,
                @Nullable Class<?> loaded,
                ProtectionDomain domain,
                byte[] bytes) {
            if (loaded == null
                    || hooks.stream().noneMatch(hook -> hook.className().equals(loaded.getName()))) {
                return null;
            }
            try {
                ClassWriter writer = new ClassWriter(0);
                ClassVisitor visitor = writer;
                for (Hook hook : hooks) {
                    if (hook.className().equals(loaded.getName())) {
                        visitor = hook.addTo(visitor, Hook.type(HOLDER), FIELD);
                    }
                }
                new ClassReader(bytes).accept(visitor, 0);
                return writer.toByteArray();
            } catch (RuntimeException e) {
                failure = e;
                return null;
            }
        }
    }
}
