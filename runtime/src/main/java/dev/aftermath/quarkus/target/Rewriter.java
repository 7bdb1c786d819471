package dev.aftermath.quarkus.target;

import io.smallrye.config.ConfigValue;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Optional;
import org.eclipse.microprofile.config.spi.Converter;
import org.jspecify.annotations.Nullable;

/** Gives a config property that holds an address the address of its proxy instead. */
public interface Rewriter {

    /** The configuration as it is without Aftermath. */
    interface Original {
        Converter<Boolean> BOOLEANS = new SmallRyeConfigBuilder().build().requireConverter(Boolean.class);

        @Nullable
        ConfigValue find(String property);

        /** Whether a value is one that the configuration reads as true. */
        static boolean isTrue(String value) {
            return Boolean.TRUE.equals(BOOLEANS.convert(value));
        }

        /** The value, where it is set and not empty. */
        default Optional<String> get(String property) {
            return Optional.ofNullable(find(property))
                    .map(ConfigValue::getValue)
                    .filter(value -> !value.isEmpty());
        }
    }

    /** Called at every read, as the value may change. Nothing leaves the property as it is. */
    Optional<String> rewrite(Original config);
}
