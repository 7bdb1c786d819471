/** Patterns from public incident reports. Each package holds an application with the bug, beside its fix. */
@NullMarked
package dev.aftermath.incidents;

import org.jspecify.annotations.NullMarked;
