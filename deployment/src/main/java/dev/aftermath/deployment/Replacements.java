package dev.aftermath.deployment;

import dev.aftermath.time.Replaces;
import io.quarkus.deployment.builditem.BytecodeTransformerBuildItem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Sends a class's calls to the static methods that say that they {@link Replaces replace} them. */
final class Replacements {
    private static final String DATE = "java/util/Date";
    private static final String CURRENT_MILLIS = "java/lang/System.currentTimeMillis()J";

    private final ClassFiles files;
    private final Map<String, Handle> ofStatics = new HashMap<>();
    private final Map<String, Handle> ofInstances = new HashMap<>();

    Replacements(ClassFiles files, List<Class<?>> standIns) {
        this.files = files;
        for (Class<?> standIn : standIns) {
            ClassNode type = files.read(Type.getInternalName(standIn), ClassReader.SKIP_CODE)
                    .orElseThrow();
            for (MethodNode method : type.methods) {
                Stream.ofNullable(method.invisibleAnnotations)
                        .flatMap(List::stream)
                        .filter(annotation -> annotation.desc.equals(Type.getDescriptor(Replaces.class)))
                        .flatMap(annotation -> ((List<?>) annotation.values.get(1)).stream())
                        .forEach(name -> add(
                                name.toString(),
                                new Handle(Opcodes.H_INVOKESTATIC, type.name, method.name, method.desc, false)));
            }
        }
    }

    private void add(String name, Handle standIn) {
        String method = name.replaceAll("\\.(?=.*\\.)", "/");
        ofStatics.put(method + standIn.getDesc(), standIn);
        ofInstances.put(method + standIn.getDesc().replaceFirst("^\\(L[^;]+;", "("), standIn);
    }

    /** Nothing where the class makes no such call, so that it stays as it is. */
    Optional<BytecodeTransformerBuildItem> in(String className) {
        AtomicBoolean found = new AtomicBoolean();
        files.open(className.replace('.', '/'))
                .ifPresent(type -> type.accept(
                        visitor(null, () -> found.set(true)), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES));
        return found.get()
                ? Optional.of(new BytecodeTransformerBuildItem(className, (name, next) -> visitor(next, () -> {})))
                : Optional.empty();
    }

    private ClassVisitor visitor(@Nullable ClassVisitor next, Runnable replaced) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return new Calls(super.visitMethod(access, name, descriptor, signature, exceptions), replaced);
            }
        };
    }

    private final class Calls extends MethodVisitor {
        private final Runnable replaced;

        Calls(@Nullable MethodVisitor next, Runnable replaced) {
            super(Opcodes.ASM9, next);
            this.replaced = replaced;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            Handle standIn =
                    (opcode == Opcodes.INVOKESTATIC ? ofStatics : ofInstances).get(owner + "." + name + descriptor);
            Handle millis = ofStatics.get(CURRENT_MILLIS);
            if (standIn != null && opcode != Opcodes.INVOKESPECIAL) {
                call(standIn);
            } else if (millis != null && owner.equals(DATE) && (name + descriptor).equals("<init>()V")) {
                call(millis);
                super.visitMethodInsn(opcode, DATE, name, "(J)V", false);
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }

        private void call(Handle standIn) {
            replaced.run();
            super.visitMethodInsn(
                    Opcodes.INVOKESTATIC, standIn.getOwner(), standIn.getName(), standIn.getDesc(), false);
        }

        /** A reference such as {@code Instant::now}. A serializable one has another bootstrap method, and must keep its target. */
        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            Object[] changed = arguments.clone();
            if (bootstrap.getName().equals("metafactory") && arguments[1] instanceof Handle target) {
                Handle standIn = ofStatics.get(target.getOwner() + "." + target.getName() + target.getDesc());
                if (standIn != null && target.getTag() == Opcodes.H_INVOKESTATIC) {
                    replaced.run();
                    changed[1] = standIn;
                }
            }
            super.visitInvokeDynamicInsn(name, descriptor, bootstrap, changed);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(stack + 2, locals);
        }
    }
}
