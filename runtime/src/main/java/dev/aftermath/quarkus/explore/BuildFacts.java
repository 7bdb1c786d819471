package dev.aftermath.quarkus.explore;

import java.util.List;
import java.util.Set;

/**
 * What only the build knows of the application.
 *
 * @param devServices the values that Dev Services have configured
 * @param versionFields the names of the fields and columns that its entities mark with {@code @Version}
 * @param mainClasses the names of its own classes, less those from test sources
 */
public record BuildFacts(List<String> devServices, Set<String> versionFields, Set<String> mainClasses) {}
