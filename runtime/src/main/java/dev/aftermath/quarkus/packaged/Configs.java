package dev.aftermath.quarkus.packaged;

import io.quarkus.runtime.configuration.ConfigUtils;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SysPropConfigSource;
import io.smallrye.config.common.MapBackedConfigSource;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** The two configurations of an integration test. Both are read by Quarkus's own rules. */
final class Configs {
    private static final String PROFILE = "quarkus.profile";

    private Configs() {}

    /** What a {@code @QuarkusTest} would see. It has the settings of Aftermath and of the launch. */
    static SmallRyeConfigBuilder ofTest(Launch launch) {
        return builder(launch.properties(), launch.properties().getOrDefault(PROFILE, "test"));
    }

    /** What the process will see: its own profile, and nothing from the test's resources. It follows changes of the properties. */
    static SmallRyeConfigBuilder ofProcess(
            Launch launch, Map<String, String> properties, Map<String, String> environment) {
        return builder(properties, properties.getOrDefault(PROFILE, "prod"))
                .forClassLoader(new WithoutResources(launch.testOutput()))
                .withSources(new EnvConfigSource(environment, EnvConfigSource.ORDINAL + 1));
    }

    private static SmallRyeConfigBuilder builder(Map<String, String> properties, String profile) {
        return ConfigUtils.configBuilder()
                .withValidateUnknown(false)
                .withSources(
                        source(properties, SysPropConfigSource.ORDINAL + 1),
                        // Which of the two counts depends on the launch mode of this JVM.
                        source(Map.of(PROFILE, profile, "quarkus.test.profile", profile), Integer.MAX_VALUE));
    }

    private static ConfigSource source(Map<String, String> properties, int ordinal) {
        return new MapBackedConfigSource("the launch", properties, ordinal) {};
    }

    /** This thread's class loader, less the resources in some folders. */
    private static final class WithoutResources extends ClassLoader {
        private final List<String> hidden;

        WithoutResources(List<Path> folders) {
            super(Thread.currentThread().getContextClassLoader());
            hidden = folders.stream().map(folder -> folder.toUri().getPath()).toList();
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return Collections.enumeration(Collections.list(super.getResources(name)).stream()
                    .filter(url -> !isHidden(url))
                    .toList());
        }

        private boolean isHidden(URL url) {
            return url.getProtocol().equals("file")
                    && hidden.stream().anyMatch(URI.create(url.toString()).getPath()::startsWith);
        }
    }
}
