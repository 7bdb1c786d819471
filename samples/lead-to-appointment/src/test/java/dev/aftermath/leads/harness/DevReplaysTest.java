package dev.aftermath.leads.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.appointments.Scenario;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What the sample does in dev mode alone. */
class DevReplaysTest {

    @Test
    void theCardRefusesAnUnknownVariant() {
        Scenario known = Catalogue.load("FL16");
        Scenario unknown = Scenario.parse(known.toYaml().replace("M04_no_revision_fence", "M99"), "pasted");

        new DevReplays().requireKnownVariants(known);
        assertThatThrownBy(() -> new DevReplays().requireKnownVariants(unknown))
                .hasMessageContaining("There is no variant 'M99'.");
    }

    @Test
    void eachStartHasANewStoreAsItHasNewSandboxes() throws IOException {
        assertThat(storeOfAStart()).isNotEqualTo(storeOfAStart());
    }

    private static String storeOfAStart() throws IOException {
        return new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withProfile("dev")
                .withDefaultValue("quarkus.uuid", UUID.randomUUID().toString())
                .withSources(new PropertiesConfigSource(Path.of("src/main/resources/application.properties")
                        .toUri()
                        .toURL()))
                .build()
                .getValue("quarkus.datasource.jdbc.url", String.class);
    }
}
