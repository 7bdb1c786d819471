/** Reads and writes scenario files. */
@NullMarked
package dev.aftermath.appointments.format;

import org.jspecify.annotations.NullMarked;
