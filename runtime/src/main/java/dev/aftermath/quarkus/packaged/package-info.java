/** Aftermath in the JVM of a {@code @QuarkusIntegrationTest}, whose application runs in a process of its own. */
@NullMarked
package dev.aftermath.quarkus.packaged;

import org.jspecify.annotations.NullMarked;
