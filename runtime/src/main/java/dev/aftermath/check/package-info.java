/** Checks that hold for any workflow. Each is a pure function of a history, and never takes the application's word. */
@NullMarked
package dev.aftermath.check;

import org.jspecify.annotations.NullMarked;
