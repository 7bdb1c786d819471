/** Serves sandboxes over HTTP on loopback. */
@NullMarked
package dev.aftermath.wire.sandbox;

import org.jspecify.annotations.NullMarked;
