package dev.aftermath.deployment;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Reads class files, and loads no class. */
record ClassFiles(ClassLoader loader) {
    Optional<ClassReader> open(String internalName) {
        try (InputStream file = loader.getResourceAsStream(internalName + ".class")) {
            return file == null ? Optional.empty() : Optional.of(new ClassReader(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<ClassNode> read(String internalName, int skipped) {
        return open(internalName).map(file -> {
            ClassNode type = new ClassNode();
            file.accept(type, skipped);
            return type;
        });
    }

    /** The names of a class and of those that are declared in it. */
    Stream<String> withNested(String className) {
        String name = className.replace('.', '/');
        Stream<String> nested = read(name, ClassReader.SKIP_CODE).stream()
                .flatMap(type -> type.innerClasses.stream())
                .map(inner -> inner.name)
                .filter(inner -> inner.startsWith(name + "$"));
        return Stream.concat(Stream.of(className), nested.map(inner -> inner.replace('/', '.')));
    }
}
