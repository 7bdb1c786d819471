package dev.aftermath.quarkus.client.kafka;

import dev.aftermath.quarkus.target.Client;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ArcContainer;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.config.ConfigValue;
import jakarta.enterprise.util.TypeLiteral;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka client's settings. A channel's are looked up as its connector does: in its own properties, the connector's,
 * the bean that it names or is named like, the default bean, and {@code kafka.*}.
 */
final class Settings {
    private static final String CONNECTOR = "mp.messaging.connector.smallrye-kafka.";
    private static final TypeLiteral<Map<String, Object>> BEAN = new TypeLiteral<>() {};

    private final List<Function<String, @Nullable Object>> sources = new ArrayList<>();

    Settings(Client client, boolean channel) {
        if (channel) {
            sources.add(key -> property(client, client.property(key)));
            sources.add(key -> property(client, CONNECTOR + key));
            // Anyone may read a property that is set, even before beans can be made. Only the connector asks for one
            // that isn't.
            if (client.value().isEmpty()) {
                addBean(client.get("kafka-configuration").orElse(client.name()));
                addBean("default-kafka-broker");
            }
        }
        sources.add(key -> property(client, KafkaClients.SHARED + "." + key));
    }

    /** An empty value counts, as it switches some settings off. */
    Optional<String> get(String key) {
        return sources.stream()
                .map(source -> source.apply(key))
                .filter(Objects::nonNull)
                .findFirst()
                .map(Object::toString);
    }

    private static @Nullable String property(Client client, String name) {
        ConfigValue value = client.config().find(name);
        return value == null ? null : value.getValue();
    }

    private void addBean(String identifier) {
        ArcContainer beans = Arc.container();
        Map<String, Object> bean = beans == null
                ? null
                : beans.instance(BEAN, Identifier.Literal.of(identifier)).get();
        if (bean != null) {
            sources.add(bean::get);
        }
    }
}
