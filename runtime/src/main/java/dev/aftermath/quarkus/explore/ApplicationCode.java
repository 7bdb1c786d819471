package dev.aftermath.quarkus.explore;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.quarkus.TestRun;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the application's code from the test's and from a library's: it is that of the application's own beans. */
final class ApplicationCode {

    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final Set<Class<?>> beans;
    private final Set<String> names;
    private final Set<String> mainClasses;

    /** Quarkus loads the application's classes apart from those of its dependencies. */
    ApplicationCode(BeanManager manager, ClassLoader application, Set<String> mainClasses) {
        this.mainClasses = mainClasses;
        ProtectionDomain ours = ApplicationCode.class.getProtectionDomain();
        beans = manager.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .<Class<?>>map(Bean::getBeanClass)
                .filter(type -> application.equals(type.getClassLoader()) && !TestRun.isTest(type))
                .filter(type -> !Objects.equals(
                        ours.getCodeSource(), type.getProtectionDomain().getCodeSource()))
                .collect(toSet());
        names = beans.stream().map(Class::getName).collect(toSet());
    }

    /** A bean that calls the explorer is not behind what the explorer does. */
    boolean isOnStack() {
        return STACK.walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                .takeWhile(type -> type != LiveExplorer.class)
                .anyMatch(beans::contains));
    }

    boolean isOnStackOf(Thread thread) {
        return Stream.of(thread.getStackTrace()).anyMatch(frame -> names.contains(frame.getClassName()));
    }

    boolean isFromMainSources(String className) {
        return mainClasses.contains(className);
    }

    boolean runsMainSources(Thread thread) {
        return hasMainSources(thread.getStackTrace());
    }

    /** The threads that are in the middle of such code, but for the one that asks. */
    Set<Thread> threadsInMainSources() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> !thread.getKey().equals(Thread.currentThread()) && hasMainSources(thread.getValue()))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    private boolean hasMainSources(StackTraceElement[] stack) {
        return Stream.of(stack).anyMatch(frame -> isFromMainSources(frame.getClassName()));
    }
}
