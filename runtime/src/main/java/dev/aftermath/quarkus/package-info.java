/** What makes the core a Quarkus extension: configuration, the targets that it finds, and the beans. */
@NullMarked
package dev.aftermath.quarkus;

import org.jspecify.annotations.NullMarked;
