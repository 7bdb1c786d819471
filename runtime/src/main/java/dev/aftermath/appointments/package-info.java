/**
 * Replays scenarios of the lead-to-appointment workflow against a {@link dev.aftermath.appointments.Worker}, on a logical clock.
 *
 * <p>This package is what users import: the replayers, and the values of a scenario and of a run. Those below it are internal.
 */
@NullMarked
package dev.aftermath.appointments;

import org.jspecify.annotations.NullMarked;
