package dev.aftermath.appointments.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping with its merge keys resolved, and no key written twice. A key with no value counts as left out. */
public final class YamlMapping {
    public record Field(YamlValue key, YamlValue value) {}

    private final YamlValue whole;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    public YamlMapping(YamlValue whole) {
        this.whole = whole;
        List<Node> entries = whole.keysAndValues();
        List<YamlValue> merged = new ArrayList<>();
        for (int i = 0; i < entries.size(); i += 2) {
            YamlValue key = whole.child("a key", entries.get(i));
            YamlValue value = whole.child(YamlValue.quote(key.text()), entries.get(i + 1));
            if (key.node() instanceof Node.Scalar scalar && scalar.isMergeKey()) {
                merged.addAll(value.node() instanceof Node.Sequence ? value.items() : List.of(value));
                continue;
            }
            Field first = fields.putIfAbsent(key.text(), new Field(key, value));
            if (first != null) {
                throw key.invalid("The key " + value.name() + " is repeated; it is on line "
                        + first.key().line() + " too. Keep one of them.");
            }
        }
        merged.forEach(source -> new YamlMapping(source).fields.forEach(fields::putIfAbsent));
    }

    public YamlMapping only(List<String> keys) {
        fields.forEach((key, field) -> {
            if (!keys.contains(key)) {
                throw field.key()
                        .invalid("Unknown key " + field.value().name() + " in " + whole.name() + ". "
                                + Spelling.advice(key, keys));
            }
        });
        return this;
    }

    public Collection<Field> fields() {
        return fields.values();
    }

    public Optional<YamlValue> find(String key) {
        return Optional.ofNullable(fields.get(key)).map(Field::value).filter(value -> !value.isNull());
    }

    public YamlValue get(String key) {
        return find(key)
                .orElseThrow(() -> fields.containsKey(key)
                        ? fields.get(key).key().invalid("The key '" + key + "' has no value. Give it one.")
                        : whole.invalid("The key '" + key + "' is missing from " + whole.name() + ". Add it."));
    }

    public <T> @Nullable T optional(String key, Function<YamlValue, T> read) {
        return find(key).map(read).orElse(null);
    }

    public <T> List<T> list(String key, Function<YamlValue, T> read) {
        return find(key).map(value -> value.list(read)).orElse(List.of());
    }

    public boolean flag(String key, boolean otherwise) {
        return find(key).map(YamlValue::flag).orElse(otherwise);
    }
}
