package dev.aftermath.appointments.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A mapping with its merge keys resolved, and no key written twice. A key with no value counts as left out. */
final class YamlMapping {
    record Field(YamlValue key, YamlValue value) {}

    private final YamlValue whole;
    private final Map<String, Field> fields = new LinkedHashMap<>();

    YamlMapping(YamlValue whole) {
        this.whole = whole;
        if (!(whole.node() instanceof MappingNode mapping)) {
            throw whole.mustBe("a mapping, with lines such as 'key: value'");
        }
        List<YamlValue> merged = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            YamlValue key = new YamlValue(whole.file(), "a key", entry.getKeyNode());
            YamlValue value = new YamlValue(whole.file(), YamlValue.quote(key.text()), entry.getValueNode());
            if (key.node().getTag().equals(Tag.MERGE)) {
                merged.addAll(value.node() instanceof SequenceNode ? value.items() : List.of(value));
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

    YamlMapping only(List<String> keys) {
        fields.forEach((key, field) -> {
            if (!keys.contains(key)) {
                throw field.key()
                        .invalid("Unknown key " + field.value().name() + " in " + whole.name() + ". "
                                + Spelling.advice(key, keys));
            }
        });
        return this;
    }

    Collection<Field> fields() {
        return fields.values();
    }

    Optional<YamlValue> find(String key) {
        return Optional.ofNullable(fields.get(key)).map(Field::value).filter(value -> !value.isNull());
    }

    YamlValue get(String key) {
        return find(key)
                .orElseThrow(() -> fields.containsKey(key)
                        ? fields.get(key).key().invalid("The key '" + key + "' has no value. Give it one.")
                        : whole.invalid("The key '" + key + "' is missing from " + whole.name() + ". Add it."));
    }

    <T> @Nullable T optional(String key, Function<YamlValue, T> read) {
        return find(key).map(read).orElse(null);
    }

    <T> List<T> list(String key, Function<YamlValue, T> read) {
        return find(key).map(value -> value.list(read)).orElse(List.of());
    }

    boolean flag(String key, boolean otherwise) {
        return find(key).map(YamlValue::flag).orElse(otherwise);
    }
}
