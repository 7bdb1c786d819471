package dev.aftermath.probe;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * A call to a probe at the start of some methods, or where they return.
 *
 * @param methods matches their names and descriptors, written together
 */
public record Hook(Probe probe, String className, String methods, Operand subject, Operand detail, boolean atReturn) {
    /** Puts one value on the stack, boxed where it is primitive. */
    public interface Operand {
        Operand THIS = (code, owner) -> code.loadThis();
        Operand NONE = (code, owner) -> code.visitInsn(Opcodes.ACONST_NULL);

        void load(GeneratorAdapter code, Type owner);

        /** What a method of this operand returns, which takes no argument. */
        default Operand then(String className, String method, String resultClassName) {
            return (code, owner) -> {
                load(code, owner);
                code.invokeVirtual(type(className), new Method(method, type(resultClassName), new Type[0]));
            };
        }

        static Operand argument(int index) {
            return (code, owner) -> {
                code.loadArg(index);
                code.valueOf(code.getArgumentTypes()[index]);
            };
        }

        static Operand field(String name, String className) {
            return new Field(name, type(className));
        }

        static Operand field(String name, Class<?> type) {
            return new Field(name, Type.getType(type));
        }
    }

    private record Field(String name, Type type) implements Operand {
        @Override
        public void load(GeneratorAdapter code, Type owner) {
            code.loadThis();
            code.getField(owner, name, type);
            code.valueOf(type);
        }

        boolean isIn(Class<?> owner) {
            return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .anyMatch(field -> field.getName().equals(name)
                            && Type.getType(field.getType()).equals(type));
        }
    }

    public Hook(Probe probe, String className, String methods, Operand subject) {
        this(probe, className, methods, subject, Operand.NONE);
    }

    public Hook(Probe probe, String className, String methods, Operand subject, Operand detail) {
        this(probe, className, methods, subject, detail, false);
    }

    /** Calls another probe, with the same operands, where these methods return. */
    public Hook returning(Probe other) {
        return new Hook(other, className, methods, subject, detail, true);
    }

    /** The JVM would notice a missing field only in the hooked method, and fail each of its callers. */
    Class<?> checkedClass() throws ReflectiveOperationException {
        Class<?> owner = Class.forName(className);
        for (Operand operand : List.of(subject, detail)) {
            if (operand instanceof Field field && !field.isIn(owner)) {
                throw new NoSuchFieldException(className + "." + field.name());
            }
        }
        return owner;
    }

    /** Adds this hook to a class that can see {@link Probe}. */
    public ClassVisitor addTo(ClassVisitor next) {
        return addTo(next, Type.getType(Probe.class), Type.getType(Probe.class));
    }

    /** The probe is read from the holder's static field of the same name. */
    ClassVisitor addTo(ClassVisitor next, Type holder, Type field) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                if (!(name + descriptor).matches(methods)) {
                    return method;
                }
                GeneratorAdapter code = new GeneratorAdapter(method, access, name, descriptor);
                return new MethodVisitor(Opcodes.ASM9, method) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        if (!atReturn) {
                            callProbe();
                        }
                    }

                    @Override
                    public void visitInsn(int opcode) {
                        if (atReturn && opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                            callProbe();
                        }
                        super.visitInsn(opcode);
                    }

                    private void callProbe() {
                        code.getStatic(holder, probe.name(), field);
                        subject.load(code, type(className));
                        detail.load(code, type(className));
                        code.visitMethodInsn(
                                Opcodes.INVOKEINTERFACE,
                                "java/util/function/BiConsumer",
                                "accept",
                                "(Ljava/lang/Object;Ljava/lang/Object;)V",
                                true);
                    }

                    @Override
                    public void visitMaxs(int stack, int locals) {
                        super.visitMaxs(stack + 4, locals);
                    }
                };
            }
        };
    }

    static Type type(String className) {
        return Type.getObjectType(className.replace('.', '/'));
    }
}
