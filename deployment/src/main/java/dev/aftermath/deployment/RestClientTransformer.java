package dev.aftermath.deployment;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Has the context of each REST client call run {@code RestClientHooks}: when it is made, and when it is asked for its HTTP client. */
final class RestClientTransformer extends ClassVisitor {
    static final String CONTEXT = "org.jboss.resteasy.reactive.client.impl.RestClientRequestContext";

    private static final String HOOKS = "dev/aftermath/quarkus/client/restclient/RestClientHooks";
    private static final String CONTEXT_TYPE = "L" + CONTEXT.replace('.', '/') + ";";
    private static final String CLIENT_TYPE = "Lio/vertx/core/http/HttpClient;";

    private final Set<String> hooked = new HashSet<>();

    RestClientTransformer(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
        if (name.equals("<init>")) {
            return beforeReturn(method, "begin", "(" + CONTEXT_TYPE + ")V");
        }
        if (name.equals("getHttpClient") && descriptor.equals("()" + CLIENT_TYPE)) {
            return beforeReturn(method, "transport", "(" + CLIENT_TYPE + CONTEXT_TYPE + ")" + CLIENT_TYPE);
        }
        return method;
    }

    /** Calls the hook with the method's result, if it has one, and {@code this}. */
    private MethodVisitor beforeReturn(MethodVisitor method, String hook, String descriptor) {
        hooked.add(hook);
        return new MethodVisitor(Opcodes.ASM9, method) {
            @Override
            public void visitInsn(int opcode) {
                if (opcode == Opcodes.RETURN || opcode == Opcodes.ARETURN) {
                    super.visitVarInsn(Opcodes.ALOAD, 0);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, hook, descriptor, false);
                }
                super.visitInsn(opcode);
            }

            @Override
            public void visitMaxs(int stack, int locals) {
                super.visitMaxs(stack + 1, locals);
            }
        };
    }

    @Override
    public void visitEnd() {
        if (!hooked.contains("transport")) {
            throw new IllegalStateException(
                    "Aftermath can't follow the REST clients of this version of Quarkus: " + CONTEXT
                            + " has no getHttpClient(). Use a newer Aftermath, or set quarkus.aftermath.enabled=false.");
        }
        super.visitEnd();
    }
}
