package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import io.quarkus.arc.Arc;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(SwitchedOffTest.Off.class)
public class SwitchedOffTest {
    public static class Off implements QuarkusTestProfile {
        @Override
        public Map<String, String> getConfigOverrides() {
            return Map.of("quarkus.aftermath.enabled", "false");
        }
    }

    @Test
    void thereIsNoBean() {
        for (Class<?> type : List.of(Faults.class, Effects.class, Explorer.class)) {
            assertFalse(Arc.container().select(type).isResolvable(), type.getName());
        }
    }

    @Test
    void noAddressIsRewritten() {
        assertEquals(
                "http://127.0.0.1:1",
                ConfigProvider.getConfig().getValue("quarkus.rest-client.\"shop.InventoryClient\".url", String.class));
    }

    /** That covers the threads of the profiles that ran before this one. */
    @Test
    void noThreadRuns() {
        assertEquals(
                List.of(),
                Thread.getAllStackTraces().keySet().stream()
                        .map(Thread::getName)
                        .filter(name -> name.contains("aftermath"))
                        .toList());
    }
}
