package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** Finds the datasource under a session, a repository or an entity. It goes by names, as the application may have no Hibernate. */
final class PersistenceUnits {
    private static final String ROOT = "quarkus.hibernate-orm.";
    private static final String QUALIFIER = "io.quarkus.hibernate.orm.PersistenceUnit";
    private static final Pattern PACKAGES = Pattern.compile(Pattern.quote(ROOT) + "(?:\"?([^\"]+)\"?\\.)?packages");
    private static final Set<String> BLOCKING = Set.of(
            "jakarta.persistence.EntityManager",
            "jakarta.persistence.EntityManagerFactory",
            "org.hibernate.Session",
            "org.hibernate.StatelessSession",
            "org.hibernate.SessionFactory");
    private static final String REACTIVE = "org.hibernate.reactive.mutiny.Mutiny$";
    private static final Pattern PANACHE =
            Pattern.compile("io\\.quarkus\\.hibernate\\.(?:(?:orm|reactive)\\.)?panache\\..*");

    private PersistenceUnits() {}

    static Optional<String> datasourceOf(Class<?> type, Set<Annotation> qualifiers, boolean reactive) {
        return unitOf(type, qualifiers, reactive).map(PersistenceUnits::datasourceOfUnit);
    }

    private static String datasourceOfUnit(String unit) {
        Stream<String> spellings =
                unit.equals(Client.DEFAULT) ? Stream.of("") : Stream.of(unit + ".", '"' + unit + "\".");
        return spellings
                .flatMap(name ->
                        Targets.current().config().getOptionalValue(ROOT + name + "datasource", String.class).stream())
                .findFirst()
                .orElse(Client.DEFAULT);
    }

    private static Optional<String> unitOf(Class<?> type, Set<Annotation> qualifiers, boolean reactive) {
        if (reactive ? type.getName().startsWith(REACTIVE) : BLOCKING.contains(type.getName())) {
            return Client.among(true, qualifiers, QUALIFIER);
        }
        List<Type> ancestry = ancestry(type).toList();
        if (ancestry.stream().map(PersistenceUnits::raw).anyMatch(PersistenceUnits::isReactive) != reactive) {
            return Optional.empty();
        }
        Optional<String> dataStore = ancestry.stream()
                .flatMap(each -> Client.annotation(raw(each), "jakarta.data.repository.Repository").stream())
                .findFirst()
                .map(repository -> Client.member(repository, "dataStore"))
                .map(store -> store.isEmpty() ? Client.DEFAULT : store);
        if (dataStore.isPresent()
                || ancestry.stream()
                        .noneMatch(each -> PANACHE.matcher(raw(each).getName()).matches())) {
            return dataStore;
        }
        // A Panache entity is its own repository, and any other names its entity as a type argument.
        return Stream.concat(Stream.of(type), ancestry.stream().flatMap(PersistenceUnits::arguments))
                .filter(each ->
                        Client.annotation(each, "jakarta.persistence.Entity").isPresent())
                .findFirst()
                .map(PersistenceUnits::unitOfEntity);
    }

    private static boolean isReactive(Class<?> type) {
        return (PANACHE.matcher(type.getName()).matches()
                        && type.getName().toLowerCase(Locale.ROOT).contains("reactive"))
                || (Client.annotation(type, "jakarta.data.repository.Repository")
                                .isPresent()
                        && Arrays.stream(type.getMethods())
                                .anyMatch(method ->
                                        method.getReturnType().getName().equals("io.smallrye.mutiny.Uni")));
    }

    /** The unit that claims the entity's package, or else the nearest package above it. */
    private static String unitOfEntity(Class<?> entity) {
        Config config = Targets.current().config();
        Map<String, String> byPackage = new HashMap<>();
        for (String property : config.getPropertyNames()) {
            Matcher unit = PACKAGES.matcher(property);
            if (unit.matches()) {
                config.getOptionalValues(property, String.class)
                        .orElse(List.of())
                        .forEach(name ->
                                byPackage.put(name.strip(), Objects.requireNonNullElse(unit.group(1), Client.DEFAULT)));
            }
        }
        for (String name = entity.getPackageName();
                !name.isEmpty();
                name = name.substring(0, Math.max(0, name.lastIndexOf('.')))) {
            Optional<String> unit =
                    Optional.ofNullable(byPackage.get(name)).or(annotatedUnit(name, entity.getClassLoader()));
            if (unit.isPresent()) {
                return unit.get();
            }
        }
        return Client.DEFAULT;
    }

    private static Supplier<Optional<String>> annotatedUnit(String packageName, ClassLoader loader) {
        return () -> {
            try {
                return Client.annotation(loader.loadClass(packageName + ".package-info"), QUALIFIER)
                        .map(unit -> Client.member(unit, "value"));
            } catch (ClassNotFoundException noAnnotations) {
                return Optional.empty();
            }
        };
    }

    private static Stream<Type> ancestry(Type type) {
        Stream<Type> parents = Stream.concat(
                Stream.ofNullable(raw(type).getGenericSuperclass()),
                Arrays.stream(raw(type).getGenericInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(PersistenceUnits::ancestry));
    }

    private static Stream<Class<?>> arguments(Type type) {
        return type instanceof ParameterizedType generic
                ? Arrays.stream(generic.getActualTypeArguments()).map(PersistenceUnits::raw)
                : Stream.empty();
    }

    private static Class<?> raw(Type type) {
        return type instanceof ParameterizedType generic
                ? raw(generic.getRawType())
                : type instanceof Class<?> plain ? plain : Object.class;
    }
}
