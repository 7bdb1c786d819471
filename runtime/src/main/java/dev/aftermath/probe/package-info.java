/**
 * Hooks in the JDK and in libraries, for what no proxy can see. Libraries get theirs when the application is built,
 * and the JDK only while a fault needs them.
 */
@NullMarked
package dev.aftermath.probe;

import org.jspecify.annotations.NullMarked;
