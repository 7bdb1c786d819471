/** The build steps. None runs unless Aftermath is {@link Enabled}, and a library's run only where the application has it. */
@NullMarked
package dev.aftermath.deployment;

import org.jspecify.annotations.NullMarked;
