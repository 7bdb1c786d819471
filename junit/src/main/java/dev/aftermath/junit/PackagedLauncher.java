package dev.aftermath.junit;

import dev.aftermath.quarkus.packaged.BuildManifest;
import dev.aftermath.quarkus.packaged.Launch;
import dev.aftermath.quarkus.packaged.PackagedRun;
import io.quarkus.test.common.ArtifactLauncher;
import io.quarkus.test.common.ListeningAddress;
import io.quarkus.test.common.PathTestHelper;
import io.quarkus.test.junit.launcher.ArtifactLauncherProvider;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/**
 * Launches a packaged application behind proxies, once Dev Services and test resources have started. Quarkus finds it as a
 * service, and picks it by an artifact type that is set only during a test class that uses Aftermath.
 */
public final class PackagedLauncher implements ArtifactLauncherProvider {
    private static final String TYPE_PROPERTY = "quarkus.test.integration-test-artifact-type";
    private static final String OUR_TYPE = "aftermath:";
    private static final AtomicReference<@Nullable PackagedRun> RUNNING = new AtomicReference<>();

    static Optional<PackagedRun> running() {
        return Optional.ofNullable(RUNNING.get());
    }

    /** Has Quarkus pick this launcher, until the result is closed. A type that the user chose follows ours. */
    static AutoCloseable select() {
        String chosen = ConfigProvider.getConfig()
                .getOptionalValue(TYPE_PROPERTY, String.class)
                .orElse("");
        String before = System.setProperty(TYPE_PROPERTY, OUR_TYPE + chosen);
        BuildManifest.request();
        return () -> {
            BuildManifest.cancelRequest();
            if (before == null) {
                System.clearProperty(TYPE_PROPERTY);
            } else {
                System.setProperty(TYPE_PROPERTY, before);
            }
        };
    }

    @Override
    public boolean supportsArtifactType(String type, String testProfile) {
        return type.startsWith(OUR_TYPE);
    }

    /** A dynamic proxy, since the return type of {@code start()} differs between versions of Quarkus. */
    @Override
    public ArtifactLauncher<?> create(CreateContext context) {
        Map<String, String> properties = new HashMap<>();
        return (ArtifactLauncher<?>) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ArtifactLauncher.class}, (self, method, arguments) -> {
                    switch (method.getName()) {
                        case "includeAsSysProps" ->
                            ((Map<?, ?>) arguments[0])
                                    .forEach((name, value) -> properties.compute(
                                            name.toString(), (same, old) -> Objects.toString(value, null)));
                        case "start" -> {
                            return start(launch(context, properties), method.getReturnType());
                        }
                        case "close" ->
                            Optional.ofNullable(RUNNING.getAndSet(null)).ifPresent(PackagedRun::close);
                        default ->
                            throw new UnsupportedOperationException(
                                    "Aftermath's launcher has no " + method.getName() + ".");
                    }
                    return null;
                });
    }

    private static Launch launch(CreateContext context, Map<String, String> properties) {
        properties.remove(TYPE_PROPERTY);
        String chosen = System.getProperty(TYPE_PROPERTY, OUR_TYPE).substring(OUR_TYPE.length());
        String type = chosen.isEmpty() ? context.quarkusArtifactProperties().getProperty("type", "") : chosen;
        if (!type.equals("jar") && !type.equals("native")) {
            throw new IllegalStateException(
                    "Aftermath launches a jar or a native executable, and this build made a " + type
                            + ". A container can't reach proxies that listen on loopback. Build without a container image for "
                            + context.testClass().getSimpleName() + ".");
        }
        boolean isNative = type.equals("native");
        String built = context.buildOutputDirectory()
                .resolve(context.quarkusArtifactProperties().getProperty("path", ""))
                .toString();
        Path classes = PathTestHelper.getTestClassesLocation(context.testClass());
        return new Launch(
                Path.of(isNative ? System.getProperty("native.image.path", built) : built)
                        .toAbsolutePath(),
                isNative,
                properties,
                context.devServicesLaunchResult().properties().values(),
                Stream.of(classes, PathTestHelper.getResourcesForClassesDirOrNull(classes, "test"))
                        .filter(Objects::nonNull)
                        .toList());
    }

    private static Object start(Launch launch, Class<?> result) throws ReflectiveOperationException {
        PackagedRun run = PackagedRun.start(launch);
        RUNNING.set(run);
        Optional<ListeningAddress> address =
                run.address().map(url -> new ListeningAddress(url.getPort(), url.getScheme()));
        // Newer versions pair it with the address of the management interface.
        return result == Optional.class
                ? address
                : result.getConstructor(Optional.class, Optional.class).newInstance(address, Optional.empty());
    }
}
