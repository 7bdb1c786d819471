package dev.aftermath.dev;

import com.fasterxml.jackson.databind.util.RawValue;
import io.quarkus.arc.Arc;
import io.quarkus.runtime.RuntimeValue;

/** The values of the Dev MCP resources. */
@io.quarkus.runtime.annotations.Recorder
public class DevRecorder {

    /** Dev MCP writes a resource as JSON. A raw value comes out as the text itself, with no quotes or escapes. */
    public RuntimeValue<Object> document(String markdown) {
        return new RuntimeValue<>(new RawValue(markdown));
    }

    /** Made when it is read, since the beans that it asks don't exist yet. */
    public RuntimeValue<Object> inventory() {
        return new RuntimeValue<>() {
            @Override
            public Object getValue() {
                return Arc.container().select(Inventory.class).get().list();
            }
        };
    }
}
