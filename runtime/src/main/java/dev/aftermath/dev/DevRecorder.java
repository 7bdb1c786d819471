package dev.aftermath.dev;

import io.quarkus.arc.Arc;
import io.quarkus.dev.console.DevConsoleManager;
import io.quarkus.runtime.RuntimeValue;

/** The values of the Dev MCP resources. */
@io.quarkus.runtime.annotations.Recorder
public class DevRecorder {

    /** What the build step left under this key. */
    public RuntimeValue<Object> document(String key) {
        return new RuntimeValue<>(DevConsoleManager.<Object>getGlobal(key));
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
