package dev.aftermath.quarkus.target;

import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One client of a library, while one of its address properties is read.
 *
 * @param prefix what its properties begin with, such as {@code quarkus.redis.cache}
 * @param key the rest of the property that is being read
 */
public record Client(String name, String prefix, String key, Rewriter.Original config) {
    /** The name that Quarkus gives the client that has none. */
    public static final String DEFAULT = "<default>";

    /** A name as one segment of a property, which needs quotes where it has a dot. */
    public static String segment(String name) {
        return name.contains(".") ? '"' + name + '"' : name;
    }

    public String property(String otherKey) {
        return prefix + "." + otherKey;
    }

    public Optional<String> get(String otherKey) {
        return config.get(property(otherKey));
    }

    public Optional<String> value() {
        return get(key);
    }

    /** This client as it reads a list: its one property, or else the property of each element. */
    public List<Client> elements(String listKey) {
        List<Client> indexed = IntStream.iterate(0, index -> index + 1)
                .mapToObj(index -> new Client(name, prefix, listKey + "[" + index + "]", config))
                .takeWhile(element -> element.value().isPresent())
                .toList();
        return indexed.isEmpty() ? List.of(new Client(name, prefix, listKey, config)) : indexed;
    }

    public boolean isOn(String otherKey) {
        return get(otherKey).filter(Rewriter.Original::isTrue).isPresent();
    }

    public boolean is(String otherKey, String values) {
        return get(otherKey)
                .filter(value -> value.strip().matches("(?i)" + values))
                .isPresent();
    }

    /** The name in the first of these qualifiers that has one of the types, which are given by name as the application may lack them. */
    public static Optional<String> namedBy(Set<Annotation> qualifiers, String... types) {
        return qualifiers.stream()
                .filter(each -> List.of(types).contains(each.annotationType().getName()))
                .findFirst()
                .map(each -> member(each, "value"));
    }

    /** The client that a bean with these qualifiers stands for, where it is {@code ours}. */
    public static Optional<String> among(boolean ours, Set<Annotation> qualifiers, String... types) {
        return ours ? Optional.of(namedBy(qualifiers, types).orElse(DEFAULT)) : Optional.empty();
    }

    public static Optional<Annotation> annotation(Class<?> type, String name) {
        return Arrays.stream(type.getAnnotations())
                .filter(each -> each.annotationType().getName().equals(name))
                .findFirst();
    }

    public static String member(Annotation annotation, String name) {
        try {
            return String.valueOf(annotation.annotationType().getMethod(name).invoke(annotation));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(annotation + " has no " + name + " to read.", e);
        }
    }
}
