/** Child processes that can be killed, and that never outlive this JVM. */
@NullMarked
package dev.aftermath.process;

import org.jspecify.annotations.NullMarked;
