/** Faults as data, their text form, how they are matched to calls, their lifecycle and the guard. */
@NullMarked
package dev.aftermath.fault;

import org.jspecify.annotations.NullMarked;
