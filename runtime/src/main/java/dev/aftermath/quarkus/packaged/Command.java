package dev.aftermath.quarkus.packaged;

import dev.aftermath.process.ChildProcess;
import io.smallrye.config.SmallRyeConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How the packaged application is started. It follows the {@code quarkus.test} properties, as Quarkus's own launchers do.
 *
 * @param options those of {@code quarkus.test.arg-line}
 * @param log the file in which the application says that it has started
 */
record Command(
        Launch launch,
        List<String> options,
        Map<String, String> properties,
        Map<String, String> environment,
        Path log,
        Duration startWithin,
        Duration stopWithin) {

    static Command of(Launch launch, SmallRyeConfig test) {
        List<String> options = Stream.of(text(test, "quarkus.test.arg-line", "").split("\\s+"))
                .filter(option -> !option.isEmpty())
                .toList();
        Path log = Path.of(text(test, "quarkus.log.file.path", "target/quarkus.log"))
                .toAbsolutePath();
        Map<String, String> properties = new HashMap<>();
        options.stream()
                .filter(option -> option.matches("-D.+=.*"))
                .map(option -> option.substring("-D".length()).split("=", 2))
                .forEach(pair -> properties.put(pair[0], pair[1]));
        properties.put("quarkus.http.port", text(test, "quarkus.http.test-port", "8081"));
        properties.put("quarkus.http.ssl-port", text(test, "quarkus.http.test-ssl-port", "8444"));
        properties.put(
                "test.url",
                "http://localhost:${quarkus.http.port}"
                        + ("/" + text(test, "quarkus.http.root-path", "")).replaceAll("/+(?=/|$)", ""));
        properties.put("quarkus.log.file.enabled", "true");
        properties.put("quarkus.log.category.\"io.quarkus\".level", "INFO");
        properties.put("quarkus.profile", text(test, "quarkus.test.integration-test-profile", "prod"));
        properties.putAll(launch.properties());
        properties.put("quarkus.log.file.path", log.toString());
        // The application would warn that it doesn't know them.
        properties.keySet().removeIf(name -> name.startsWith("quarkus.aftermath."));
        return new Command(
                launch,
                options,
                properties,
                test.getOptionalValues("quarkus.test.env", String.class, String.class)
                        .orElse(Map.of()),
                log,
                test.getOptionalValue("quarkus.test.wait-time", Duration.class).orElse(Duration.ofMinutes(1)),
                test.getOptionalValue("quarkus.shutdown.timeout", Duration.class)
                        .orElse(Duration.ZERO)
                        .plusSeconds(10));
    }

    private static String text(SmallRyeConfig config, String name, String otherwise) {
        return config.getOptionalValue(name, String.class).orElse(otherwise);
    }

    /** A native executable takes system properties as a JVM does. */
    ProcessBuilder with(Map<String, String> overrides) {
        Map<String, String> all = new TreeMap<>(properties);
        all.putAll(overrides);
        List<String> words = new ArrayList<>();
        words.add(launch.isNative() ? launch.program().toString() : ChildProcess.java());
        words.addAll(options);
        all.forEach((name, value) -> words.add("-D" + name + "=" + value));
        if (!launch.isNative()) {
            words.addAll(List.of("-jar", launch.program().toString()));
        }
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder;
    }
}
