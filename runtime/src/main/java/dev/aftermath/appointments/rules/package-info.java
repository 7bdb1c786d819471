/** Judges a finished run. */
@NullMarked
package dev.aftermath.appointments.rules;

import org.jspecify.annotations.NullMarked;
