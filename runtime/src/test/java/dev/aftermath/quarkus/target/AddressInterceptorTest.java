package dev.aftermath.quarkus.target;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressInterceptorTest {
    @AfterEach
    void forgetTheRewriter() {
        Targets.renew();
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "ON", "1", "oui", "false", "off", "0", "No", " false ", "nonsense"})
    void rewritesExactlyWhereTheConfigurationReadsActiveAsTrue(String active) {
        Targets.current().rewrite("app.url", original -> Optional.of("proxy"));
        SmallRyeConfig config = new SmallRyeConfigBuilder()
                .withInterceptors(new AddressInterceptor())
                .withDefaultValue("app.url", "real")
                .withDefaultValue("quarkus.aftermath.active", active)
                .build();

        assertThat(config.getValue("app.url", String.class))
                .isEqualTo(config.getValue("quarkus.aftermath.active", Boolean.class) ? "proxy" : "real");
    }
}
