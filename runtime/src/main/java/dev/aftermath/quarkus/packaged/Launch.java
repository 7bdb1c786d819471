package dev.aftermath.quarkus.packaged;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * What Quarkus would launch for a test.
 *
 * @param program a jar, or a native executable
 * @param properties those of the command line, the test's profile, Dev Services and test resources
 * @param devServices the values that Dev Services have configured
 * @param testOutput the folders of the test's classes and resources, which the package lacks
 */
public record Launch(
        Path program,
        boolean isNative,
        Map<String, String> properties,
        Collection<String> devServices,
        List<Path> testOutput) {}
