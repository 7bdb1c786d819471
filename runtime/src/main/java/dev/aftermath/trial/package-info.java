/** Runs the operation under one plan of faults, lets it settle, and has it judged against the fault-free runs. */
@NullMarked
package dev.aftermath.trial;

import org.jspecify.annotations.NullMarked;
