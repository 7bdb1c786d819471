package dev.aftermath.quarkus.packaged;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.PropertyNamingStrategy;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.aftermath.quarkus.target.AftermathRecorder;
import org.eclipse.microprofile.config.Config;

/** Stands in for the application's {@code ObjectMapper}, which is in another process. */
final class ApplicationJson {
    private static final String NAMING = "quarkus.jackson.property-naming-strategy";

    private ApplicationJson() {}

    static ObjectMapper of(Config application) {
        ObjectMapper json =
                new ObjectMapper().findAndRegisterModules().disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
        application
                .getOptionalValue(NAMING, String.class)
                .map(ApplicationJson::strategy)
                .ifPresent(json::setPropertyNamingStrategy);
        return json;
    }

    /** Quarkus takes the name of a class, or of a constant such as {@code SNAKE_CASE}. */
    private static PropertyNamingStrategy strategy(String name) {
        try {
            return (PropertyNamingStrategy)
                    (name.contains(".")
                            ? AftermathRecorder.load(name)
                                    .getDeclaredConstructor()
                                    .newInstance()
                            : PropertyNamingStrategies.class.getField(name).get(null));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(NAMING + " is '" + name + "', which can't be made in the test's JVM.", e);
        }
    }
}
