package dev.aftermath.deployment;

import dev.aftermath.probe.Hook;
import io.quarkus.builder.Version;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the internals that Aftermath needs and the application's libraries lack. */
final class Linkage {
    private final ClassFiles files;
    private final Set<String> missing = new TreeSet<>();

    Linkage(ClassLoader loader) {
        files = new ClassFiles(loader);
    }

    /** Checks each method and field of a library that this class uses. */
    void checkCallsOf(String className) {
        files.read(className.replace('.', '/'), ClassReader.SKIP_DEBUG)
                .orElseThrow()
                .methods
                .forEach(method -> method.instructions.forEach(this::check));
    }

    /** Checks that the hook meets a method, and finds what it reads there. */
    void checkHook(Hook hook) {
        ClassNode hooked = new ClassNode();
        files.read(hook.className().replace('.', '/'), ClassReader.SKIP_CODE).orElseThrow().methods.stream()
                .filter(method -> (method.name + method.desc).matches(hook.methods()))
                .findFirst()
                .ifPresentOrElse(
                        method -> hook.addTo(hooked)
                                .visitMethod(method.access, method.name, method.desc, null, null)
                                .visitCode(),
                        () -> missing.add(
                                hook.className() + "." + hook.methods().replaceFirst("\\\\\\(.*", "")));
        hooked.methods.forEach(method -> method.instructions.forEach(this::check));
    }

    void assertComplete() {
        if (!missing.isEmpty()) {
            throw new IllegalStateException("Aftermath can't run with the libraries of this application on Quarkus "
                    + Version.getVersion() + ". It needs " + String.join(", ", missing)
                    + ", which these versions have changed or removed. Upgrade Aftermath, or set"
                    + " quarkus.aftermath.enabled=false to start without it.");
        }
    }

    private void check(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            check(
                    call.owner,
                    call.name,
                    type -> type.methods.stream()
                            .anyMatch(method -> method.name.equals(call.name) && method.desc.equals(call.desc)));
        } else if (instruction instanceof FieldInsnNode access) {
            check(
                    access.owner,
                    access.name,
                    type -> type.fields.stream()
                            .anyMatch(field -> field.name.equals(access.name) && field.desc.equals(access.desc)));
        }
    }

    private void check(String owner, String member, Predicate<ClassNode> declares) {
        if (!owner.startsWith("java/") && !owner.startsWith("dev/aftermath/") && !has(owner, declares)) {
            missing.add(Type.getObjectType(owner).getClassName() + "." + member);
        }
    }

    /** The JDK's own classes are left unread, as they may be newer than ASM. */
    private boolean has(@Nullable String name, Predicate<ClassNode> declares) {
        return name != null
                && !name.startsWith("java/")
                && files.read(name, ClassReader.SKIP_CODE)
                        .filter(type -> declares.test(type)
                                || Stream.concat(Stream.of(type.superName), type.interfaces.stream())
                                        .anyMatch(parent -> has(parent, declares)))
                        .isPresent();
    }
}
