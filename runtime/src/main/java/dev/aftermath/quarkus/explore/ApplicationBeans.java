package dev.aftermath.quarkus.explore;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.arc.Arc;
import io.quarkus.arc.InjectableBean;
import io.quarkus.arc.InjectableContext;
import io.quarkus.arc.ManagedContext;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Stops and starts the beans that come from the application's main sources, as the end and the start of a process would. */
final class ApplicationBeans {

    private static final Logger LOG = Logger.getLogger(ApplicationBeans.class);

    /** A field of the bean that is there now. */
    private record Slot(InjectableBean<?> bean, Field field) {

        Optional<Object> value() {
            return read(field, instanceOf(bean));
        }
    }

    private final ApplicationCode code;
    private final Map<InjectableBean<?>, CreationalContext<?>> dependents = new HashMap<>();
    private final Map<Slot, Optional<Object>> settings = new HashMap<>();
    private final Map<Slot, Optional<Object>> lastAtStart = new HashMap<>();
    private Set<InjectableBean<?>> stopped = Set.of();
    private Set<Object> oldThreads = Set.of();

    ApplicationBeans(ApplicationCode code) {
        this.code = code;
    }

    /** Notes the plain values that the beans hold now. A test may have set them, as configuration would. */
    void rememberSettings() {
        settings.clear();
        lastAtStart.clear();
        living().forEach((bean, instance) -> fieldsOf(bean)
                .filter(field -> !Modifier.isFinal(field.getModifiers()))
                .filter(field ->
                        field.getType().isPrimitive() || field.getType().isEnum() || field.getType() == String.class)
                .forEach(field -> settings.put(new Slot(bean, field), read(field, instance))));
    }

    /** Lets the old life free what it holds. It can reach no store, so its failures mean nothing. */
    void stop() {
        observersOf(new ShutdownEvent()).forEach(ApplicationBeans::ignoringFailure);
        stopped = living().keySet();
        oldThreads = threadsOf(stopped);
        stopped.forEach(bean -> ignoringFailure(() -> destroy(bean)));
    }

    private <T> void destroy(InjectableBean<T> bean) {
        if (isHeldDirectly(bean)) {
            bean.destroy(instanceOf(bean), newContext(bean));
            Optional.ofNullable(dependents.remove(bean)).ifPresent(CreationalContext::release);
        } else {
            contextOf(bean).destroy(bean);
        }
    }

    /** The test and the framework hold a singleton with no proxy between, so it must stay the same object. */
    private static boolean isHeldDirectly(InjectableBean<?> bean) {
        return bean.getScope() == Singleton.class && bean.getKind() == InjectableBean.Kind.CLASS;
    }

    /** Gives a singleton the fields of a new one, after the beans that it may use as it is made. */
    private <T> void renew(InjectableBean<T> bean, Set<InjectableBean<?>> renewed) {
        if (!renewed.add(bean)) {
            return;
        }
        List<Class<?>> used = Stream.concat(
                        fieldsOf(bean).map(Field::getType),
                        Stream.of(bean.getBeanClass().getDeclaredConstructors())
                                .flatMap(constructor -> Stream.of(constructor.getParameterTypes())))
                .toList();
        stopped.stream()
                .filter(other -> !Collections.disjoint(other.getTypes(), used))
                .forEach(other -> renew(other, renewed));
        if (isHeldDirectly(bean)) {
            CreationalContext<T> context = newContext(bean);
            dependents.put(bean, context);
            T fresh = bean.create(context);
            fieldsOf(bean).forEach(field -> write(field, instanceOf(bean), read(field, fresh)));
        }
    }

    /** Throws what a bean or a start-up observer throws. */
    void start() {
        ManagedContext requests = Arc.container().requestContext();
        boolean activates = !requests.isActive();
        if (activates) {
            requests.activate();
        }
        try {
            Set<InjectableBean<?>> renewed = new HashSet<>();
            stopped.forEach(bean -> renew(bean, renewed));
            observersOf(new Object(), Initialized.Literal.APPLICATION).forEach(Runnable::run);
            observersOf(new StartupEvent()).forEach(Runnable::run);
            Set<Object> kept = threadsOf(stopped);
            oldThreads.stream().filter(threads -> !kept.contains(threads)).forEach(ApplicationBeans::end);
            restoreSettings();
        } finally {
            if (activates) {
                requests.terminate();
            }
        }
    }

    /** The executors and timers that these beans are, or hold. */
    private Set<Object> threadsOf(Set<InjectableBean<?>> beans) {
        return beans.stream()
                .flatMap(bean -> Stream.concat(
                        Stream.of(instanceOf(bean)),
                        fieldsOf(bean).flatMap(field -> new Slot(bean, field).value().stream())))
                .filter(ApplicationBeans::hasThreads)
                .collect(Collectors.toSet());
    }

    /** Those of Quarkus and of libraries are shared. */
    private static boolean hasThreads(Object value) {
        return (value instanceof ExecutorService || value instanceof java.util.Timer)
                && value.getClass().getName().startsWith("java.");
    }

    private static void end(Object threads) {
        if (threads instanceof ExecutorService executor) {
            executor.shutdownNow();
        } else {
            ((java.util.Timer) threads).cancel();
        }
    }

    /** A value that differs from one start to the next, such as a port, is no setting. */
    private void restoreSettings() {
        settings.entrySet().removeIf(setting -> {
            Slot slot = setting.getKey();
            Optional<Object> atStart = slot.value();
            boolean varies =
                    !requireNonNullElse(lastAtStart.put(slot, atStart), atStart).equals(atStart);
            if (!varies) {
                write(slot.field(), instanceOf(slot.bean()), setting.getValue());
            }
            return varies;
        });
    }

    private Map<InjectableBean<?>, Object> living() {
        Map<InjectableBean<?>, Object> living = new HashMap<>();
        Stream.of(ApplicationScoped.class, Singleton.class)
                .forEach(scope -> living.putAll(
                        Arc.container().getActiveContext(scope).getState().getContextualInstances()));
        living.keySet()
                .removeIf(bean -> bean.getKind() == InjectableBean.Kind.SYNTHETIC || !isOwn(bean.getBeanClass()));
        return living;
    }

    private boolean isOwn(Class<?> type) {
        return code.isFromMainSources(type.getName());
    }

    private <E> List<Runnable> observersOf(E event, Annotation... qualifiers) {
        return Arc.container().beanManager().resolveObserverMethods(event, qualifiers).stream()
                .filter(observer -> !observer.isAsync() && isOwn(observer.getBeanClass()))
                .sorted(Comparator.comparingInt(ObserverMethod::getPriority))
                .<Runnable>map(observer -> () -> observer.notify(event))
                .toList();
    }

    private Stream<Field> fieldsOf(InjectableBean<?> bean) {
        boolean plain = bean.getKind() == InjectableBean.Kind.CLASS
                && !bean.getBeanClass().isRecord();
        return Stream.<Class<?>>iterate(bean.getBeanClass(), type -> plain && isOwn(type), Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
    }

    private static InjectableContext contextOf(InjectableBean<?> bean) {
        return Arc.container().getActiveContext(bean.getScope());
    }

    private static <T> T instanceOf(InjectableBean<T> bean) {
        return contextOf(bean).get(bean, newContext(bean));
    }

    private static <T> CreationalContext<T> newContext(InjectableBean<T> bean) {
        return Arc.container().beanManager().createCreationalContext(bean);
    }

    private static Optional<Object> read(Field field, Object instance) {
        try {
            return Optional.ofNullable(field.get(instance));
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    private static void write(Field field, Object instance, Optional<Object> value) {
        try {
            field.set(instance, value.orElse(null));
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    private static void ignoringFailure(Runnable shutdown) {
        try {
            shutdown.run();
        } catch (RuntimeException failure) {
            LOG.debug("The old life failed to shut down", failure);
        }
    }
}
